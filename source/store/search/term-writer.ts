import {classes, folded, learn, LOWER, SEPARATOR, UNSPACED, UPPER} from './characters.js';

/** A longer run is data rather than a word: it is cut, and not split into parts. */
const LONGEST_WORD = 80;
const SLOTS = 1 << 13;
const SPACE = 0x20;
const PIECE_CHARACTERS = 1 << 18;
// A character is written twice, in a word and in a part or pair, in up to three bytes and with a space.
const MOST_BYTES_A_CHARACTER = 8;

/** Writes one term at `start`, unless `written` shows that the document has it. Returns where the next one goes. */
function writeTerm(
  units: Uint16Array,
  from: number,
  to: number,
  bytes: Uint8Array,
  start: number,
  written: Int32Array,
  documentStart: number,
): number {
  let end = start;
  let hash = 0;
  for (let index = from; index < to; index++) {
    const code = folded[units[index]!]!;
    hash = Math.imul(hash ^ code, 0x01000193);
    if (code < 0x80) {
      bytes[end++] = code;
      continue;
    }
    if (code >= 0x800) bytes[end++] = 0xe0 | (code >> 12);
    bytes[end++] = code >= 0x800 ? 0x80 | ((code >> 6) & 0x3f) : 0xc0 | (code >> 6);
    bytes[end++] = 0x80 | (code & 0x3f);
  }
  bytes[end++] = SPACE;
  const slot = (hash ^ (hash >>> 15)) & (SLOTS - 1);
  let earlier = written[slot]!;
  if (earlier >= documentStart) {
    let at = start;
    while (at < end && bytes[at] === bytes[earlier++]) at++;
    if (at === end) return start;
  }
  written[slot] = start;
  return end;
}

const kindOf = (code: number): number => classes[code] || learn(code);

/** A capital opens a part after a small letter or a digit, and so does the last capital of `HTTPServer`. */
const opensPart = (units: Uint16Array, index: number): boolean =>
  classes[units[index]!] === UPPER && (classes[units[index - 1]!] !== UPPER || classes[units[index + 1]!] === LOWER);

function writeTerms(
  units: Uint16Array,
  length: number,
  bytes: Uint8Array,
  start: number,
  written: Int32Array,
  documentStart: number,
): number {
  let end = start;
  for (let index = 0; index < length;) {
    const from = index;
    let kind = kindOf(units[index++]!);
    if (kind === SEPARATOR) continue;
    let hasInnerCapital = false;
    if (kind === UNSPACED) {
      end = writeTerm(
        units,
        from,
        index + Number(kindOf(units[index]!) === UNSPACED),
        bytes,
        end,
        written,
        documentStart,
      );
      continue;
    }
    while ((kind = kindOf(units[index]!)) !== SEPARATOR && kind !== UNSPACED) {
      hasInnerCapital ||= kind === UPPER;
      index++;
    }
    end = writeTerm(units, from, Math.min(index, from + LONGEST_WORD), bytes, end, written, documentStart);
    if (!hasInnerCapital || index - from > LONGEST_WORD) continue;
    for (let part = from, at = from + 1; at <= index; at++) {
      if (at < index && !opensPart(units, at)) continue;
      end = writeTerm(units, part, at, bytes, end, written, documentStart);
      part = at;
    }
  }
  return end;
}

/**
 * Turns text into the terms that SQLite indexes: folded words, the parts of camelCase words, and overlapping pairs of
 * letters in scripts without spaces. Most of a first index is spent here and in SQLite, so it writes UTF-8 directly and
 * leaves out a term that its document already has.
 */
export class TermWriter {
  #bytes = new Uint8Array(1 << 16);
  #length = 0;
  #documentStart = 0;
  /** By hash, where a term was last written. */
  readonly #written = new Int32Array(SLOTS).fill(-1);
  readonly #units = new Uint16Array(PIECE_CHARACTERS + 1);
  readonly #unitBytes = Buffer.from(this.#units.buffer, 0, PIECE_CHARACTERS * 2);

  /** Ends a document, and returns the offset of its end. */
  endDocument(): number {
    return (this.#documentStart = this.#length);
  }

  /** Everything written so far; the writer starts afresh. */
  take(): Uint8Array {
    const bytes = this.#bytes.slice(0, this.#length);
    this.#length = this.#documentStart = 0;
    this.#written.fill(-1);
    return bytes;
  }

  /** A term that is written as it is. */
  addTag(tag: string): void {
    const length = this.#load(tag);
    for (const code of this.#units.subarray(0, length)) if (!classes[code]) learn(code);
    this.#length = writeTerm(
      this.#units,
      0,
      Math.min(length, LONGEST_WORD),
      this.#bytes,
      this.#length,
      this.#written,
      this.#documentStart,
    );
  }

  addText(text: string): void {
    for (let start = 0; start < text.length;) {
      // Cut at a space where there is one, so that a huge text needs no huge buffers.
      const limit = start + PIECE_CHARACTERS;
      const space = limit < text.length ? text.slice(limit - 1000, limit).lastIndexOf(' ') : -1;
      const end = space < 0 ? limit : limit - 1000 + space;
      const length = this.#load(text.slice(start, end));
      this.#length = writeTerms(this.#units, length, this.#bytes, this.#length, this.#written, this.#documentStart);
      start = end;
    }
  }

  /** Copies text to where it is read fastest, with a space after it, and makes room for its terms. */
  #load(text: string): number {
    const length = this.#unitBytes.write(text, 'utf16le') / 2;
    this.#units[length] = SPACE;
    const needed = this.#length + length * MOST_BYTES_A_CHARACTER + 1;
    if (needed > this.#bytes.length) {
      const larger = new Uint8Array(needed * 2);
      larger.set(this.#bytes.subarray(0, this.#length));
      this.#bytes = larger;
    }
    return length;
  }
}

const queryWriter = new TermWriter();

/** The terms that a text would be indexed under, in order. */
export function termsOf(text: string): string[] {
  queryWriter.addText(text);
  return Buffer.from(queryWriter.take()).toString().split(' ').slice(0, -1);
}
