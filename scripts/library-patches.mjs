import {fileURLToPath} from 'node:url';

const COSTLY_CONSTANT = /^const (\w+) = (new Intl\.Segmenter\(.*\)|require\('child_process'\)|\/.*\\p\{.*\/\w+);$/gm;

/** Makes each segmenter, Unicode pattern and use of `child_process` when it is first used. */
function deferConstants(code) {
  const names = [...code.matchAll(COSTLY_CONSTANT)].map(([, name]) => name);
  return code
    .replace(COSTLY_CONSTANT, 'let $1Made; const $1 = () => ($1Made ??= $2);')
    .replace(new RegExp(String.raw`(?<!const )\b(?:${names.join('|')})\b`, 'g'), '$&()');
}

const replacing = (from, to) => (code) => code.replace(from, () => to);
const NARROW_TEXT = fileURLToPath(new URL('../source/base/text/narrow-text.ts', import.meta.url));
const importNarrow = (code) => `import {isAllNarrow} from ${JSON.stringify(NARROW_TEXT)};\n${code}`;
const requireFrom = (file) => `require('node:module').createRequire(${file})`;

/** By file, the edits that spare a library needless work. None changes a result; one that stops applying fails the build. */
const PATCHES = {
  // Loading these takes 25 ms, and Ink then segments and measures each character of each frame.
  'string-width/index.js': [deferConstants],
  'slice-ansi/tokenize-ansi.js': [deferConstants],
  'ink/build/output.js': [
    importNarrow,
    replacing('cached = stringWidth(text)', 'cached = isAllNarrow(text) ? text.length : stringWidth(text)'),
  ],
  'ansi-tokenize/build/tokenize.js': [
    importNarrow,
    replacing(
      'segmenter.segment(str)',
      String.raw`isAllNarrow(str.replaceAll('\x1b', '')) ? Array.from(str, (segment, index) => ({segment, index})) : segmenter.segment(str)`,
    ),
    deferConstants,
  ],
  // Nearly every character is styled like the one before it.
  'ansi-tokenize/build/styledChars.js': [
    replacing('styles: [...codes]', 'styles: codes'),
    replacing(
      'else {\n            ret +=',
      'else if (chars[i - 1].styles !== char.styles && chars[i - 1].styles.length + char.styles.length > 0) { ret +=',
    ),
  ],
  // React's developer tools need top-level await, which CommonJS lacks.
  'ink/build/reconciler.js': [replacing(/await (?:import\('\.\/devtools\.js'\)|loadPackageJson\(\))/g, 'undefined')],
  // A whole diagnostic report is made to name the C library, 5 ms; libsql then asks again, quickly, and corrects it.
  '@neon-rs/load/dist/index.js': [replacing('process.report?.getReport()', 'undefined')],
  'detect-libc/lib/detect-libc.js': [deferConstants],
  // The native module is usually hoisted, and else lies beside libsql, which takes 4 ms to find.
  'libsql/index.js': [
    replacing(
      'return require(`@libsql/${target}`);',
      `const name = '@libsql/' + target;
      try { return require(name); } catch { return ${requireFrom(`${requireFrom('__filename')}.resolve('libsql')`)}(name); }`,
    ),
  ],
};

export const libraryPatches = {
  name: 'library-patches',
  transform(original, id) {
    const file = Object.keys(PATCHES).find((name) => id.replaceAll('\\', '/').endsWith(`/${name}`));
    return PATCHES[file]?.reduce((code, edit) => {
      const edited = edit(code);
      return edited === code ? this.error(`${id} has changed: its patch no longer applies`) : edited;
    }, original);
  },
};
