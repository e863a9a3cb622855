import {execFileSync} from 'node:child_process';
import {chmodSync, rmSync, utimesSync, writeFileSync} from 'node:fs';
import {fileURLToPath} from 'node:url';
import {build} from 'rolldown';
import {licenceNotices} from './notices.mjs';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));
const startedAt = new Date();
rmSync('dist', {recursive: true, force: true});

const shared = {
  platform: 'node',
  transform: {define: {'process.env.NODE_ENV': '"production"', 'process.env.DEV': '"false"'}},
  // jsonc-parser's `main` is a UMD file whose imports a bundler cannot follow.
  resolve: {alias: {'jsonc-parser': 'jsonc-parser/lib/esm/main.js'}},
  checks: {ineffectiveDynamicImport: false},
};
const external = ['libsql', 'react-devtools-core'];
const minify = !process.env.PROFILE;

// Commands are CommonJS, which Node starts sooner. Ink needs top-level await, so the app is a module of its own.
const appIsSeparate = {
  name: 'app-is-separate',
  resolveId: (source, importer) =>
    source === './app.js' && importer.endsWith('launch.ts') ? {id: './app.mjs', external: true} : null,
};

const commonJs = {format: 'cjs', entryFileNames: '[name].cjs', chunkFileNames: '[name]-[hash].cjs', minify};

const bundles = await Promise.all([
  build({
    ...shared,
    input: {cli: 'cli.tsx', 'index-thread': 'source/store/index-thread.ts', 'job-thread': 'source/store/job-thread.ts'},
    external,
    plugins: [appIsSeparate],
    output: {dir: 'dist', ...commonJs},
  }),
  // What `install` copies into the user's data folder.
  build({
    ...shared,
    input: {'observer-tui': 'source/recorder/standalone.ts'},
    output: {dir: 'dist/recorder', ...commonJs},
  }),
  build({
    ...shared,
    input: {app: 'source/ui/app.tsx'},
    external,
    output: {dir: 'dist', format: 'esm', entryFileNames: '[name].mjs', chunkFileNames: '[name]-[hash].mjs', minify},
  }),
]);
chmodSync('dist/cli.cjs', 0o755);
execFileSync(process.execPath, ['node_modules/typescript/bin/tsc', '-p', 'tsconfig.library.json'], {stdio: 'inherit'});

// Written last and dated from the start, so that set-up.mjs can tell a whole, current build by it.
writeFileSync('dist/NOTICES.txt', licenceNotices(bundles));
utimesSync('dist/NOTICES.txt', startedAt, startedAt);
