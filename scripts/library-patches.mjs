const COSTLY_CONSTANT = /^const (\w+) = (new Intl\.Segmenter\(.*\)|\/.*\\p\{.*\/\w+);$/gm;

/** Makes each segmenter and Unicode pattern when it is first used. */
function deferConstants(code) {
  const names = [...code.matchAll(COSTLY_CONSTANT)].map(([, name]) => name);
  return code
    .replace(COSTLY_CONSTANT, 'let $1Made; const $1 = () => ($1Made ??= $2);')
    .replace(new RegExp(String.raw`(?<!const )\b(?:${names.join('|')})\b`, 'g'), '$&()');
}

const requireFrom = (file) => `require('node:module').createRequire(${file})`;

/** Work that libraries do as they load and that we never need, or not yet. Start-up is most of what a command costs. */
const PATCHES = [
  // 25 ms, which plain text does not need.
  [/\/(?:string-width\/index|slice-ansi\/tokenize-ansi|ansi-tokenize\/build\/tokenize)\.js$/, deferConstants],
  // React's developer tools need top-level await, which CommonJS lacks.
  [
    /\/ink\/build\/reconciler\.js$/,
    (code) => code.replace(/await (?:import\('\.\/devtools\.js'\)|loadPackageJson\(\))/g, 'undefined'),
  ],
  // A whole diagnostic report is made to name the C library, 5 ms; libsql then asks again, quickly, and corrects it.
  [/\/@neon-rs\/load\/dist\/index\.js$/, (code) => code.replace('process.report?.getReport()', 'undefined')],
  // The native module is installed beside libsql, wherever that is.
  [
    /\/libsql\/index\.js$/,
    (code) => code.replace('require(`@libsql/', `${requireFrom(`${requireFrom('__filename')}.resolve('libsql')`)}(\`@libsql/`),
  ],
];

export const libraryPatches = {
  name: 'library-patches',
  transform(code, id) {
    const patched = PATCHES.find(([file]) => file.test(id.replaceAll('\\', '/')))?.[1](code);
    if (patched === code) this.error(`${id} has changed: its patch no longer applies`);
    return patched;
  },
};
