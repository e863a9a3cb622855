import {type Database} from '../database.js';

const SHORTEST_CORRECTED = 4;
const LONGEST_CORRECTED = 32;
const MOST_CORRECTIONS = 12;
const LAST_CHARACTER = '\u{10FFFF}';
const ALPHABETS = ['abcdefghijklmnopqrstuvwxyz', 'абвгдежзийклмнопрстуфхцчшщъыьэюяіїєґ', 'αβγδεζηθικλμνξοπρστυφχψω'];

/** Every word one slip away: a letter dropped, added or replaced, or two swapped. */
function slipsOf(word: string): string[] {
  const letters = new Set(
    word + ALPHABETS.filter((alphabet) => [...word].some((letter) => alphabet.includes(letter))).join(''),
  );
  const slips = new Set<string>();
  for (let index = 0; index <= word.length; index++) {
    const [head, tail] = [word.slice(0, index), word.slice(index)];
    slips.add(head + tail.slice(1)).add(head + tail.slice(1, 2) + tail.slice(0, 1) + tail.slice(2));
    for (const letter of letters) slips.add(head + letter + tail).add(head + letter + tail.slice(1));
  }
  slips.delete(word);
  return [...slips];
}

/** Ids and numbers are never corrected: their neighbours are other things. */
export const isCorrectable = (word: string): boolean =>
  word.length >= SHORTEST_CORRECTED && word.length <= LONGEST_CORRECTED && !/\d.*\d|^\d|\d$/.test(word);

/** The words that the index holds. */
export class IndexedWords {
  readonly #database: Database;

  constructor(database: Database) {
    this.#database = database;
  }

  has(term: string): boolean {
    return this.#database.value('SELECT 1 FROM terms WHERE terms MATCH ? LIMIT 1', `"${term}"`) !== undefined;
  }

  /** What a correctable word may have been meant as. */
  async corrections(word: string): Promise<string[]> {
    const near = this.#database.list<string>(
      'json_quote(term)',
      `(SELECT term FROM json_each(?) AS slip CROSS JOIN vocabulary ON term = slip.value ORDER BY doc DESC LIMIT ${MOST_CORRECTIONS})`,
      JSON.stringify(slipsOf(word)),
    );
    return near.length > 0 || word.length < 7 ? near : this.#looseMatches(word);
  }

  /** One wrong letter in four, also in a word that is not finished. */
  async #looseMatches(word: string): Promise<string[]> {
    const start = word.slice(0, 2);
    const terms = this.#database.list<string>(
      'json_quote(term)',
      'vocabulary WHERE term >= ? AND term < ? AND length(term) BETWEEN ? AND ?',
      start,
      start + LAST_CHARACTER,
      word.length - 2,
      word.length + 8,
    );
    const {default: Fuse} = await import('fuse.js');
    const fuse = new Fuse(terms, {
      threshold: (Math.floor(word.length / 4) + 0.1) / word.length,
      distance: 20,
      ignoreFieldNorm: true,
    });
    return fuse.search(word, {limit: 3}).map(({item}) => item);
  }
}
