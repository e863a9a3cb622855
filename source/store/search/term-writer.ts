import {classes, folded, learn, LOWER, SEPARATOR, UNSPACED, UPPER} from './characters.js';

/** A longer run is data rather than a word: it is cut, and not split into parts. */
const LONGEST_WORD = 80;
const SLOTS = 1 << 16;
const SPACE = 0x20;
// A word, then its parts with a space after each, at three bytes a character.
const ROOM_FOR_A_WORD = LONGEST_WORD * 8;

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
  readonly #breaks = new Int32Array(LONGEST_WORD + 1);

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
    this.#makeRoom();
    this.#term(tag, 0, Math.min(tag.length, LONGEST_WORD));
  }

  addText(text: string): void {
    const breaks = this.#breaks;
    const {length} = text;
    for (let index = 0; index < length;) {
      let code = text.charCodeAt(index);
      let kind = classes[code] || learn(code);
      if (kind === SEPARATOR) {
        index++;
        continue;
      }
      this.#makeRoom();
      if (kind === UNSPACED) {
        code = index + 1 < length ? text.charCodeAt(index + 1) : SPACE;
        this.#term(text, index, index + ((classes[code] || learn(code)) === UNSPACED ? 2 : 1));
        index++;
        continue;
      }
      const start = index;
      let breakCount = 0;
      for (index++; index < length; index++) {
        const before = kind;
        code = text.charCodeAt(index);
        kind = classes[code] || learn(code);
        if (kind === before) continue;
        if (kind === SEPARATOR || kind === UNSPACED) break;
        if (breakCount === LONGEST_WORD) continue;
        if (kind === UPPER) breaks[breakCount++] = index;
        // In `HTTPServer` the last capital opens the next part.
        else if (kind === LOWER && before === UPPER && index - 1 > (breakCount ? breaks[breakCount - 1]! : start)) {
          breaks[breakCount++] = index - 1;
        }
      }
      this.#term(text, start, Math.min(index, start + LONGEST_WORD));
      if (breakCount === 0 || index - start > LONGEST_WORD) continue;
      breaks[breakCount] = index;
      for (let part = 0; part <= breakCount; part++) this.#term(text, part ? breaks[part - 1]! : start, breaks[part]!);
    }
  }

  #makeRoom(): void {
    if (this.#length + ROOM_FOR_A_WORD <= this.#bytes.length) return;
    const larger = new Uint8Array(this.#bytes.length * 2);
    larger.set(this.#bytes);
    this.#bytes = larger;
  }

  #term(text: string, from: number, to: number): void {
    const bytes = this.#bytes;
    const start = this.#length;
    let end = start;
    let hash = 0;
    for (let index = from; index < to; index++) {
      const code = folded[text.charCodeAt(index)] || text.charCodeAt(index);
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
    const slot = (hash ^ (hash >>> 16)) & (SLOTS - 1);
    let earlier = this.#written[slot]!;
    if (earlier >= this.#documentStart) {
      let at = start;
      while (at < end && bytes[at] === bytes[earlier++]) at++;
      if (at === end) return;
    }
    this.#written[slot] = start;
    this.#length = end;
  }
}

const queryWriter = new TermWriter();

/** The terms that a text would be indexed under, in order. */
export function termsOf(text: string): string[] {
  queryWriter.addText(text);
  return Buffer.from(queryWriter.take()).toString().split(' ').slice(0, -1);
}
