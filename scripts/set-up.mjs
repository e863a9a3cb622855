// Installs what is missing, then builds, so that `npm start` and `npm test` work on a fresh clone.
import {execSync} from 'node:child_process';
import {existsSync} from 'node:fs';
import {fileURLToPath} from 'node:url';

const root = fileURLToPath(new URL('..', import.meta.url));
if (!existsSync(new URL('../node_modules/rolldown', import.meta.url))) {
  // `npm install -g <git URL>` runs this without the dev dependencies, and with its own flags in the environment.
  execSync('npm ci --global=false --include=dev --ignore-scripts --no-audit --no-fund', {
    cwd: root,
    stdio: ['ignore', 2, 2],
  });
}
await import('./build.mjs');
