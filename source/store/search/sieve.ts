import {decode} from '../../base/files/lines.js';
import {type LogFile} from '../../formats/discover.js';
import {composed, fold} from './characters.js';

/** Whether a raw line may hold some words in its searchable text. It may err only by saying yes. */
export type Sieve = (bytes: Buffer) => boolean;

const FIRST_NOT_ASCII = 0x80;
/** One bit each. */
const MOST_LETTERS = 30;
const SPACE = 0x20;
const ESCAPE = Buffer.from('\\u');
/** Runs that might spell the word, with spaces between. */
const gathered = Buffer.allocUnsafe(1 << 16);

/** For each byte, a bit for each letter of the word that it may spell. Outside ASCII it may be part of any. */
function placesOf(word: string): Int32Array {
  const places = new Int32Array(0x100).fill(-1, FIRST_NOT_ASCII);
  for (const [index, letter] of [...word].entries()) {
    for (const byte of Buffer.from(letter + letter.toUpperCase())) places[byte]! |= 1 << index;
  }
  return places;
}

/**
 * A spelling is a run of at least `stride` pairs of bytes that can follow each other, so one look in every `stride`
 * bytes meets it. Returns the length of the runs gathered, or -1 if they did not fit.
 */
function gather(bytes: Buffer, places: Int32Array, stride: number): number {
  const last = bytes.length - 1;
  let length = 0;
  for (let at = 0; at < last; at += stride) {
    if (((places[bytes[at]!]! << 1) & places[bytes[at + 1]!]!) === 0) continue;
    let from = at++;
    while (from > 0 && ((places[bytes[from - 1]!]! << 1) & places[bytes[from]!]!) !== 0) from--;
    while (at < last && ((places[bytes[at]!]! << 1) & places[bytes[at + 1]!]!) !== 0) at++;
    if (at - from < stride) continue;
    if (length + at - from + 2 > gathered.length) return -1;
    while (from <= at) gathered[length++] = bytes[from++]!;
    gathered[length++] = SPACE;
  }
  return length;
}

function sieveOfWord(whole: string): Sieve {
  const word = whole.slice(0, MOST_LETTERS);
  const places = placesOf(word);
  const fewestBytes = word.length + word.replace(/[a-z\d]/g, '').length;
  return (bytes) => {
    const length = gather(bytes, places, fewestBytes - 1);
    return length < 0 || (length > 0 && fold(composed(decode(gathered.subarray(0, length)))).includes(word));
  };
}

/** An escape can be a letter, or a colour code that splits a word. */
function hasEscape(bytes: Buffer): boolean {
  for (let at = bytes.indexOf(ESCAPE); at >= 0; at = bytes.indexOf(ESCAPE, at + 1)) {
    if (/^[\da-f]{4}/i.test(bytes.toString('latin1', at + ESCAPE.length, at + ESCAPE.length + 4))) return true;
  }
  return false;
}

/** `words` are folded, and have two letters or more. */
export function sieveOf(words: readonly string[]): Sieve {
  const sieves = words.map(sieveOfWord);
  return (bytes) => sieves.every((holds) => holds(bytes)) || hasEscape(bytes);
}

/** Any other log names its sessions line by line, so all of it is needed to list them. */
export const isSiftable = ({role, sessionId, agentId}: LogFile): boolean =>
  role === 'log' && (sessionId ?? agentId) !== undefined;
