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
const scripts = new Map<string, vm.Script>();
let saving: NodeJS.Timeout | undefined;

function cacheFile(name: string): string {
  // A cache opens with hashes of the V8 version and flags that it is good for.
  const tag = new vm.Script('').createCachedData().toString('hex', 4, 16);
  return path.join(__dirname, 'code-cache', `${name}.${tag}`);
}

function save(): void {
  process.off('exit', save);
  saving = undefined;
  try {
    fs.mkdirSync(path.dirname(cacheFile('')), {recursive: true});
    for (const [name, script] of scripts) {
      const draft = cacheFile(`${Math.random()}.draft`);
      fs.writeFileSync(draft, script.createCachedData());
      fs.renameSync(draft, cacheFile(name));
    }
  } catch {
    // A read-only installation starts a little slower.
  }
}

function readCache(name: string): Buffer | undefined {
  try {
    return fs.readFileSync(cacheFile(name));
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
  const isWorthCaching = code.length > SMALLEST_CACHED;
  const script = new vm.Script(code, {filename, cachedData: isWorthCaching ? readCache(name) : undefined});
  if (isWorthCaching) scripts.set(name, script);
  if (isWorthCaching && script.cachedDataRejected !== false && !saving) {
    saving = setTimeout(save, SAVE_AFTER_MS).unref();
    process.on('exit', save);
  }
  const module = {exports: {}};
  modules.set(name, module);
  script.runInThisContext()(module.exports, load, module, filename, __dirname);
  return module.exports;
}

load(ENTRY);
