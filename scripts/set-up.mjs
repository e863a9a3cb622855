// Installs what is missing and builds what is stale, so that `npm start` and `npm test` work on a fresh clone.
import {execSync} from 'node:child_process';
import {existsSync, readdirSync, readFileSync, statSync} from 'node:fs';
import path from 'node:path';
import {fileURLToPath} from 'node:url';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));

const {dependencies, devDependencies} = JSON.parse(readFileSync('package.json', 'utf8'));
const isInstalled = (name) => existsSync(path.join('node_modules', name, 'package.json'));
if (!Object.keys({...dependencies, ...devDependencies}).every(isInstalled)) {
  // `npm install -g <git URL>` runs this without the dev dependencies, and with its own flags in the environment.
  execSync('npm ci --global=false --dry-run=false --include=dev --ignore-scripts --no-audit --no-fund', {
    stdio: ['ignore', 2, 2],
  });
}

const withContents = (folder) => [folder, ...readdirSync(folder, {recursive: true}).map((at) => path.join(folder, at))];
const inputs = [
  'cli.tsx',
  'package.json',
  'package-lock.json',
  'tsconfig.json',
  'tsconfig.library.json',
  // A folder's own time shows a deleted file.
  ...['source', 'scripts'].flatMap(withContents),
];
const modifiedAt = (file) => statSync(file, {throwIfNoEntry: false})?.mtimeMs ?? 0;
const builtAt = modifiedAt('dist/NOTICES.txt');
if (inputs.some((file) => modifiedAt(file) >= builtAt)) await import('./build.mjs');
