// The program's first file. It runs the bundles through V8's code cache, which Node 20 has no switch for: compiling
// them anew would be a third of a command's time. Like Python's, the cache lies beside the code, where that is writable.
import fs = require('node:fs');
import path = require('node:path');
import vm = require('node:vm');

/** Set by the build: the bundle that this copy of the file starts. */
declare const ENTRY: string;

/** By then the functions that start-up needs have been compiled. */
const SAVE_AFTER_MS = 700;

const SMALLEST_CACHED = 1500;

const modules = new Map<string, {exports: unknown}>();
const scripts = new Map<string, {readonly script: vm.Script; readonly file: string; readonly isCached: boolean}>();
let saving: NodeJS.Timeout | undefined;

function cacheFile(name: string): string {
  // A cache opens with hashes of the V8 version and flags that it is good for.
  const tag = new vm.Script('').createCachedData().toString('hex', 4, 16);
  return path.join(__dirname, 'code-cache', `${name}.${tag}`);
}

function save(): void {
  process.off('exit', save);
  saving = undefined;
  // What was loaded under other flags would never be looked for under these.
  const current = [...scripts].flatMap(([name, loaded]) => (loaded.file === cacheFile(name) ? [loaded] : []));
  if (current.every(({isCached}) => isCached)) return;
  try {
    fs.mkdirSync(path.dirname(cacheFile('')), {recursive: true});
    for (const {script, file} of current) {
      const draft = cacheFile(`${Math.random()}.draft`);
      fs.writeFileSync(draft, script.createCachedData());
      fs.renameSync(draft, file);
    }
  } catch {
    // A read-only installation starts a little slower.
  }
}

function readCache(file: string): Buffer | undefined {
  try {
    return fs.readFileSync(file);
  } catch {
    return undefined;
  }
}

function load(name: string): unknown {
  if (!name.startsWith('./')) return require(name);
  const known = modules.get(name);
  if (known) return known.exports;
  const filename = path.join(__dirname, name);
  const code = `(function (exports, require, module, __filename, __dirname) {${fs.readFileSync(filename, 'utf8')}\n})`;
  const file = code.length > SMALLEST_CACHED ? cacheFile(name) : '';
  const script = new vm.Script(code, {filename, cachedData: file ? readCache(file) : undefined});
  const isCached = script.cachedDataRejected === false;
  if (file) scripts.set(name, {script, file, isCached});
  if (file && !isCached && !saving) {
    saving = setTimeout(save, SAVE_AFTER_MS).unref();
    process.on('exit', save);
  }
  const module = {exports: {}};
  modules.set(name, module);
  script.runInThisContext()(module.exports, load, module, filename, __dirname);
  return module.exports;
}

load(ENTRY);
