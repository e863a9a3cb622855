import {execSync} from 'node:child_process';
import {cpSync, existsSync, mkdirSync, readFileSync, realpathSync, unlinkSync} from 'node:fs';
import path from 'node:path';

/** Installs from the lock file. Inside another npm command, that command's flags are in the environment. */
export function installLocked() {
  const own = '--global=false --location=project --dry-run=false --ignore-scripts --no-audit --no-fund';
  execSync(`npm ci --prefix . --include=dev ${own}`, {stdio: ['ignore', 2, 2]});
}

/**
 * `npm install -g <git URL>` prepares its temporary clone with a second npm, which inherits `-g`. That one replaces
 * the folder that the first is filling with a link to the clone, which is soon deleted. This puts a folder back, and
 * gives its path; in any other kind of install it does nothing.
 */
export function undoGlobalLink(name) {
  if (!process.env._PACOTE_NO_PREPARE_) return undefined;
  const folder = path.join(execSync('npm root --global', {encoding: 'utf8'}).trim(), name);
  if (!existsSync(folder) || realpathSync(folder) !== realpathSync('.')) return undefined;
  unlinkSync(folder);
  mkdirSync(folder, {recursive: true});
  return folder;
}

/** What the first npm had unpacked went with the folder. It may still be unpacking, so nothing here is removed. */
export function restoreDependencies(folder) {
  const {packages} = JSON.parse(readFileSync('package-lock.json', 'utf8'));
  for (const [place, {dev}] of Object.entries(packages)) {
    if (place && !dev && existsSync(place)) cpSync(place, path.join(folder, place), {recursive: true});
  }
}
