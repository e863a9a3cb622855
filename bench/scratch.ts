import {mkdtempSync, readdirSync, realpathSync, rmSync, statSync} from 'node:fs';
import {tmpdir} from 'node:os';
import path from 'node:path';
import {sumOf} from '../source/base/collections.js';

/** Moves this process and its children into an empty home, which is removed at exit. */
export function enterScratchHome(): void {
  const home = realpathSync(mkdtempSync(path.join(tmpdir(), 'observer-bench-')));
  for (const name of Object.keys(process.env)) if (name.startsWith('OTEL_')) delete process.env[name];
  Object.assign(process.env, {
    HOME: home,
    USERPROFILE: home,
    CLAUDE_CONFIG_DIR: path.join(home, '.claude'),
    CODEX_HOME: path.join(home, '.codex'),
    XDG_CACHE_HOME: path.join(home, 'cache'),
    XDG_CONFIG_HOME: path.join(home, 'config'),
    XDG_DATA_HOME: path.join(home, 'data'),
    XDG_STATE_HOME: path.join(home, 'state'),
    OBSERVER_TUI_MANAGED_DIR: path.join(home, 'managed'),
    CI: 'false',
    TERM: 'xterm-256color',
  });
  process.chdir(home);
  process.once('SIGINT', () => process.exit(130));
  process.once('exit', () => {
    process.chdir(tmpdir());
    rmSync(home, {recursive: true, force: true});
  });
}

export const forgetIndex = (): void => rmSync(process.env['XDG_CACHE_HOME']!, {recursive: true, force: true});

export function sizeOf(folder: string): {files: number; bytes: number} {
  const names = statSync(folder, {throwIfNoEntry: false})
    ? readdirSync(folder, {recursive: true, encoding: 'utf8'})
    : [];
  const files = names
    .map((name) => statSync(path.join(folder, name), {throwIfNoEntry: false}))
    .filter((stats) => stats?.isFile());
  return {files: files.length, bytes: sumOf(files, (stats) => stats!.size)};
}
