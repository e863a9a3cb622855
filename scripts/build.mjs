import {execFileSync} from 'node:child_process';
import {chmodSync, rmSync, utimesSync, writeFileSync} from 'node:fs';
import path from 'node:path';
import {fileURLToPath} from 'node:url';
import {build} from 'rolldown';
import {libraryPatches} from './library-patches.mjs';
import {licenceNotices} from './notices.mjs';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));
const startedAt = new Date();
rmSync('dist', {recursive: true, force: true});

const shared = {
  platform: 'node',
  transform: {define: {'process.env.NODE_ENV': '"production"', 'process.env.DEV': '"false"'}},
  resolve: {
    alias: {
      // Its `main` is a UMD file whose imports a bundler cannot follow.
      'jsonc-parser': 'jsonc-parser/lib/esm/main.js',
      'yoga-layout$': path.resolve('source/ui/layout-engine.ts'),
    },
  },
  plugins: [libraryPatches],
  checks: {ineffectiveDynamicImport: false},
};
// CommonJS, which Node starts sooner.
const commonJs = {
  format: 'cjs',
  entryFileNames: '[name].cjs',
  chunkFileNames: '[name]-[hash].cjs',
  dynamicImportInCjs: false,
  minify: !process.env.PROFILE,
};

const bundles = await Promise.all([
  build({
    ...shared,
    input: {cli: 'cli.tsx', 'index-thread': 'source/store/index-thread.ts', 'job-thread': 'source/store/job-thread.ts'},
    output: {dir: 'dist', ...commonJs, entryFileNames: commonJs.chunkFileNames},
  }),
  // What `install` copies into the user's data folder.
  build({
    ...shared,
    input: {'observer-tui': 'source/recorder/standalone.ts'},
    output: {dir: 'dist/recorder', ...commonJs},
  }),
]);
for (const {name, fileName} of bundles[0].output.filter(({isEntry}) => isEntry)) {
  await build({
    platform: 'node',
    input: {[name]: 'source/start.cts'},
    transform: {define: {ENTRY: JSON.stringify(`./${fileName}`)}},
    output: {dir: 'dist', ...commonJs, postBanner: '#!/usr/bin/env node'},
  });
}
chmodSync('dist/cli.cjs', 0o755);
execFileSync(process.execPath, ['node_modules/typescript/bin/tsc', '-p', 'tsconfig.library.json'], {stdio: 'inherit'});

// Written last and dated from the start, so that set-up.mjs can tell a whole, current build by it.
writeFileSync('dist/NOTICES.txt', licenceNotices(bundles));
utimesSync('dist/NOTICES.txt', startedAt, startedAt);
