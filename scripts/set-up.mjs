// Installs what is missing and builds what is stale, so that `npm start` and `npm test` work on a fresh clone.
import {existsSync, readdirSync, readFileSync, statSync} from 'node:fs';
import path from 'node:path';
import {fileURLToPath} from 'node:url';
import {installLocked, restoreDependencies, undoGlobalLink} from './npm.mjs';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));

const {name, dependencies, devDependencies} = JSON.parse(readFileSync('package.json', 'utf8'));
const globalFolder = undoGlobalLink(name);
const isInstalled = (dependency) => existsSync(path.join('node_modules', dependency, 'package.json'));
if (!Object.keys({...dependencies, ...devDependencies}).every(isInstalled)) installLocked();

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
if (globalFolder) restoreDependencies(globalFolder);
