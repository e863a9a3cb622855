// `npm run bench`: bundles the benchmark beside the built program, runs it, and removes the bundle again.
import {spawnSync} from 'node:child_process';
import {rmSync} from 'node:fs';
import {fileURLToPath} from 'node:url';
import {build} from 'rolldown';

const local = (name) => fileURLToPath(new URL(name, import.meta.url));
const dir = local('../dist/bench');

await build({
  platform: 'node',
  input: {main: local('main.ts'), task: local('task.ts')},
  // jsonc-parser's `main` is a UMD file whose imports a bundler cannot follow.
  resolve: {mainFields: ['module', 'main']},
  checks: {ineffectiveDynamicImport: false},
  output: {dir, format: 'cjs', entryFileNames: '[name].cjs', chunkFileNames: '[name]-[hash].cjs'},
});
// npm moves to the package's root; paths in the arguments mean the folder that it was called in.
const options = {stdio: 'inherit', cwd: process.env.INIT_CWD};
process.on('SIGINT', () => {});
process.exitCode = spawnSync(process.execPath, [`${dir}/main.cjs`, ...process.argv.slice(2)], options).status ?? 1;
rmSync(dir, {recursive: true});
