import {classes, DIGIT, folded, learn, LOWER, SEPARATOR, UNSPACED, UPPER} from './characters.js';

/** A longer run is data rather than a word: it is cut, and not split into parts. */
const LONGEST_WORD = 80;
const SLOTS = 1 << 12;
const SPACE = 0x20;
const NEWLINE = 0x0a;
const HASH_PRIME = 0x9e3779b1 | 0;
const CHECK_PRIME = 0x01000193;
const PIECE_CHARACTERS = 1 << 18;
// A character is written twice, in a word and in a part or pair, in up to three bytes and with a space.
const MOST_BYTES_A_CHARACTER = 8;

/** The text in hand, with a space after it. */
const units = new Uint16Array(PIECE_CHARACTERS + 1);
const unitBytes = Buffer.from(units.buffer, 0, PIECE_CHARACTERS * 2);
let resumeAt = 0;
/** Small ASCII letters and digits map to themselves, all else to 0. */
const plain = new Uint8Array(0x10000);
for (let code = 0; code < 0x80; code++) plain[code] = [LOWER, DIGIT].includes(learn(code)) ? code : 0;
/** Pairs of hashes, 64 bits in all, of the terms lately written. They are seeded by document, so never need clearing. */
const written = new Int32Array(SLOTS * 2);

const kindAt = (index: number): number => classes[units[index]!] || learn(units[index]!);

function isNew(hash: number, check: number): boolean {
  const slot = (hash >>> 19) & (SLOTS * 2 - 2);
  if (written[slot] === hash && written[slot + 1] === check) return false;
  written[slot] = hash;
  written[slot + 1] = check;
  return true;
}

/** Writes one term at `start`, unless the document has it. Returns where the next one goes. */
function writeTerm(from: number, to: number, bytes: Uint8Array, start: number, seed: number): number {
  let end = start;
  let hash = seed;
  let check = seed;
  for (let index = from; index < to; index++) {
    const code = folded[units[index]!]!;
    hash = Math.imul(hash ^ code, HASH_PRIME);
    check = Math.imul(check + code, CHECK_PRIME);
    if (code < 0x80) {
      bytes[end++] = code;
      continue;
    }
    if (code >= 0x800) bytes[end++] = 0xe0 | (code >> 12);
    bytes[end++] = code >= 0x800 ? 0x80 | ((code >> 6) & 0x3f) : 0xc0 | (code >> 6);
    bytes[end++] = 0x80 | (code & 0x3f);
  }
  bytes[end++] = SPACE;
  return isNew(hash, check) ? end : start;
}

/** A capital opens a part after a small letter or a digit, and so does the last capital of `HTTPServer`. */
function writeParts(from: number, to: number, bytes: Uint8Array, start: number, seed: number): number {
  let end = start;
  let part = from;
  for (let at = from + 1; at < to; at++) {
    if (classes[units[at]!] !== UPPER || (classes[units[at - 1]!] === UPPER && classes[units[at + 1]!] !== LOWER))
      continue;
    end = writeTerm(part, at, bytes, end, seed);
    part = at;
  }
  return part === from ? end : writeTerm(part, to, bytes, end, seed);
}

/** Writes the word, or the pair of unspaced letters, at `from`. Sets `resumeAt` past what it took. */
function writeAnyWord(from: number, bytes: Uint8Array, start: number, seed: number): number {
  let to = from + 1;
  let kind = kindAt(to);
  if (kindAt(from) === UNSPACED) {
    resumeAt = to;
    return writeTerm(from, to + Number(kind === UNSPACED), bytes, start, seed);
  }
  while (kind !== SEPARATOR && kind !== UNSPACED) kind = classes[units[++to]!] || learn(units[to]!);
  resumeAt = to;
  const end = writeTerm(from, Math.min(to, from + LONGEST_WORD), bytes, start, seed);
  return to - from > LONGEST_WORD ? end : writeParts(from, to, bytes, end, seed);
}

function isLineNumber(from: number, to: number): boolean {
  let at = to - 1;
  while (at >= from && classes[units[at]!] === DIGIT) at--;
  while (at > 0 && at < from && units[at] === SPACE) at--;
  return at > 0 && units[at] === NEWLINE;
}

/** Nine words in ten are small ASCII letters and digits after the first, and are written as they are scanned. */
function writeTerms(length: number, bytes: Uint8Array, start: number, seed: number, gutterMark: number): number {
  let end = start;
  for (let index = 0; index < length;) {
    const from = index;
    let unit = units[index++]!;
    if (classes[unit] === SEPARATOR) continue;
    let at = end;
    let hash = seed;
    let check = seed;
    let code = unit < 0x80 ? folded[unit]! : 0;
    while (code !== 0) {
      bytes[at++] = code;
      hash = Math.imul(hash ^ code, HASH_PRIME);
      check = Math.imul(check + code, CHECK_PRIME);
      unit = units[index++]!;
      code = plain[unit]!;
    }
    if ((classes[unit] || learn(unit)) !== SEPARATOR || at - end > LONGEST_WORD) {
      end = writeAnyWord(from, bytes, end, seed);
      index = resumeAt;
    } else if (at > end && !(unit === gutterMark && isLineNumber(from, index - 1)) && isNew(hash, check)) {
      bytes[at++] = SPACE;
      end = at;
    }
  }
  return end;
}

let documents = 0;
const newSeed = (): number => Math.imul(++documents, 0x85ebca6b);

/**
 * Turns text into the terms that SQLite indexes: folded words, the parts of camelCase words, and overlapping pairs of
 * letters in scripts without spaces. Most of a first index is spent here and in SQLite, so it writes UTF-8 directly and
 * leaves out a term that its document already has.
 */
export class TermWriter {
  #bytes = new Uint8Array(1 << 12);
  #length = 0;
  #seed = newSeed();

  /** Ends a document, and returns the offset of its end. */
  endDocument(): number {
    this.#seed = newSeed();
    return this.#length;
  }

  /** Everything written so far; the writer starts afresh. */
  take(): Uint8Array {
    const bytes = this.#bytes.slice(0, this.endDocument());
    this.#length = 0;
    return bytes;
  }

  /** A term that is written as it is. */
  addTag(tag: string): void {
    const end = Math.min(tag.length, LONGEST_WORD);
    this.#makeRoom(end);
    for (let index = 0; index < end; index++) {
      units[index] = tag.charCodeAt(index);
      kindAt(index);
    }
    this.#length = writeTerm(0, end, this.#bytes, this.#length, this.#seed);
  }

  /** With `isNumbered`, the numbers that a read puts before a file's lines are left out: a sixth of all terms. */
  addText(text: string, isNumbered = false): void {
    const gutterMark = (isNumbered && /^ *\d+([→\t])/.exec(text)?.[1]?.charCodeAt(0)) || -1;
    for (let start = 0; start < text.length;) {
      // Cut at a space where there is one, so that a huge text needs no huge buffers.
      const limit = start + PIECE_CHARACTERS;
      const space = limit < text.length ? text.slice(limit - 1000, limit).lastIndexOf(' ') : -1;
      const end = space < 0 ? limit : limit - 1000 + space;
      const length = this.#load(text.slice(start, end));
      this.#length = writeTerms(length, this.#bytes, this.#length, this.#seed, gutterMark);
      start = end;
    }
  }

  /** Copies text to where it is read fastest, and makes room for its terms. */
  #load(text: string): number {
    const length = unitBytes.write(text, 'utf16le') / 2;
    units[length] = SPACE;
    this.#makeRoom(length);
    return length;
  }

  #makeRoom(length: number): void {
    const needed = this.#length + length * MOST_BYTES_A_CHARACTER + 1;
    if (needed > this.#bytes.length) {
      const larger = new Uint8Array(needed * 2);
      larger.set(this.#bytes.subarray(0, this.#length));
      this.#bytes = larger;
    }
  }
}

const queryWriter = new TermWriter();

/** The terms that a text would be indexed under, in order. */
export function termsOf(text: string): string[] {
  queryWriter.addText(text);
  return Buffer.from(queryWriter.take()).toString().split(' ').slice(0, -1);
}
