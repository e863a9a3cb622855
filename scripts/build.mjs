import {execFileSync} from 'node:child_process';
import {chmodSync, rmSync, utimesSync, writeFileSync} from 'node:fs';
import path from 'node:path';
import {fileURLToPath} from 'node:url';
import {build} from 'rolldown';
import {indexKey} from './index-key.mjs';
import {licenceNotices} from './notices.mjs';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));
const startedAt = new Date();
rmSync('dist', {recursive: true, force: true});

const shared = {
  platform: 'node',
  // React's developer tools are never loaded.
  external: ['react-devtools-core'],
  transform: {define: {'process.env.NODE_ENV': '"production"', 'process.env.DEV': '"false"'}},
  resolve: {
    alias: {
      // Its `main` is a UMD file whose imports a bundler cannot follow.
      'jsonc-parser': 'jsonc-parser/lib/esm/main.js',
      'yoga-layout$': path.resolve('source/ui/layout-engine.ts'),
    },
  },
  checks: {ineffectiveDynamicImport: false},
};
// CommonJS, which Node starts sooner.
const commonJs = {
  format: 'cjs',
  entryFileNames: '[name].cjs',
  chunkFileNames: '[name]-[hash].cjs',
  dynamicImportInCjs: false,
  strict: true,
  minify: !process.env.PROFILE,
  // When chunks share export names, V8 keeps their exports in hash tables, and every call between them is a look-up.
  minifyInternalExports: false,
};

/** Node keeps compiled code between runs, but each thread has to ask. */
const COMPILE_CACHE = `require('node:module').enableCompileCache?.();`;

/** CommonJS has no top-level await, which Ink uses only to connect React's developer tools. */
const withoutDevtools = {
  name: 'without-devtools',
  transform: {
    filter: {id: /[\\/]ink[\\/]build[\\/]reconciler\.js$/},
    handler: (code) =>
      code.replace(
        /await (?:import\('\.\/devtools\.js'\)|loadPackageJson\(\))|import\.meta\.resolve\('react-devtools-core'\)/g,
        'undefined',
      ),
  },
};

const bundles = await Promise.all([
  build({
    ...shared,
    input: {cli: 'cli.tsx', 'index-thread': 'source/store/index-thread.ts', 'job-thread': 'source/store/job-thread.ts'},
    plugins: [withoutDevtools, indexKey(['index-thread', 'job-thread'])],
    output: {dir: 'dist', ...commonJs, intro: ({isEntry}) => (isEntry ? COMPILE_CACHE : '')},
  }),
  // What `install` copies into the user's data folder.
  build({
    ...shared,
    input: {'observer-tui': 'source/recorder/standalone.ts'},
    output: {dir: 'dist/recorder', ...commonJs},
  }),
]);
chmodSync('dist/cli.cjs', 0o755);
execFileSync(process.execPath, ['node_modules/typescript/bin/tsc', '-p', 'tsconfig.library.json'], {stdio: 'inherit'});

// Written last and dated from the start, so that set-up.mjs can tell a whole, current build by it.
writeFileSync('dist/NOTICES.txt', licenceNotices(bundles));
utimesSync('dist/NOTICES.txt', startedAt, startedAt);
