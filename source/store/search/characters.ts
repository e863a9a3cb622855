export const SEPARATOR = 1;
export const LOWER = 2;
export const UPPER = 3;
export const DIGIT = 4;
/** A letter of a script that is written without spaces. */
export const UNSPACED = 5;

/** By UTF-16 unit, filled on first sight: 0 until `learn` has seen the character. */
export const classes = new Uint8Array(0x10000);
/** Lower case and without accents. One unit always folds to one, so offsets into folded text hold in the original. */
export const folded = new Uint16Array(0x10000);

// Unicode patterns take milliseconds to make, so they are not reached for ASCII, dashes, arrows, box drawing or emoji.
// oxlint-disable-next-line no-control-regex
const PLAIN = /[\0-\x7F\u2012-\u2023\u2026\u2190-\u21FF\u2500-\u2775\uD800-\uDFFF]/;

function classOf(character: string): number {
  if (PLAIN.test(character)) {
    return /[a-z]/.test(character) ? LOWER : /[A-Z]/.test(character) ? UPPER : /\d/.test(character) ? DIGIT : SEPARATOR;
  }
  if (!/[\p{L}\p{N}\p{M}]/u.test(character) || /[\uFE00-\uFE0F]/u.test(character)) return SEPARATOR;
  const unspaced =
    /[\p{sc=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{sc=Hangul}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/u;
  if (unspaced.test(character)) return UNSPACED;
  return /\p{Lu}/u.test(character) ? UPPER : /\p{N}/u.test(character) ? DIGIT : LOWER;
}

function foldOf(character: string): string {
  if (PLAIN.test(character)) return character.toLowerCase();
  const compatible = character.normalize('NFKC');
  const lower = (compatible.length === 1 ? compatible : character).toLowerCase().replace('ς', 'σ');
  return /^([\p{sc=Latin}\p{sc=Greek}]|е)\p{M}+$/u.exec(lower.normalize('NFD'))?.[1] ?? lower;
}

export function learn(code: number): number {
  const character = String.fromCharCode(code);
  folded[code] = foldOf(character).charCodeAt(0);
  return (classes[code] = classOf(character));
}

export const classAt = (text: string, index: number): number =>
  classes[text.charCodeAt(index)] || learn(text.charCodeAt(index));

function foldCharacter(character: string): string {
  classAt(character, 0);
  return String.fromCharCode(folded[character.charCodeAt(0)]!);
}

export const fold = (text: string): string => text.replace(/[\u0080-\uFFFF]/g, foldCharacter).toLowerCase();

/** The stretches of letters and digits in a text, split again where a script without spaces begins or ends. */
export function runsOf(text: string): string[] {
  const group = (index: number): number =>
    classAt(text, index) === SEPARATOR ? 0 : classAt(text, index) === UNSPACED ? 1 : 2;
  const runs: string[] = [];
  for (let index = 0; index < text.length; index++) {
    if (group(index) === 0) continue;
    if (index > 0 && group(index - 1) === group(index)) runs[runs.length - 1] += text[index]!;
    else runs.push(text[index]!);
  }
  return runs;
}

/** The same as `normalize`, for the decomposed text that is met in practice, and far quicker where there is none. */
export const composed = (text: string): string =>
  /[\u0300-\u036F\u0900-\u11FF\u3097-\u309B]/.test(text) ? text.normalize() : text;
