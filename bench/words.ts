import {type Random} from './random.js';

const VOCABULARY = 30_000;
const LATIN = [...'bdfgklmnprstvz'].flatMap((consonant) => [...'aeiou'].map((vowel) => consonant + vowel));
const CYRILLIC = [...'бвгдклмнпрст'].flatMap((consonant) => [...'аеиоу'].map((vowel) => consonant + vowel));
const KANA = [...'あいうえおかきくけこさしすせそたちつてとなにぬねのまみむめもらりるれろ'];

/** Common words are short. One in 25 is Cyrillic, and one in 50 Japanese. */
function wordOfRank(rank: number): string {
  const syllables = rank % 50 === 49 ? KANA : rank % 25 === 12 ? CYRILLIC : LATIN;
  let word = '';
  for (let rest = rank * 37; rest > 0; rest = Math.floor(rest / syllables.length))
    word += syllables[rest % syllables.length];
  return word;
}

const words = Array.from({length: VOCABULARY}, (_, index) => wordOfRank(index + 1));

/** Synthetic text whose words follow Zipf's law. */
export class Words {
  readonly #random: Random;

  constructor(random: Random) {
    this.#random = random;
  }

  word(): string {
    return words[Math.floor(VOCABULARY ** this.#random.next()) - 1]!;
  }

  /** About `median` words. */
  prose(median: number): string {
    let text = this.word();
    for (let left = this.#random.around(median); left > 0; left--) text += (left % 13 === 0 ? '. ' : ' ') + this.word();
    return text;
  }

  /** About `median` lines. */
  code(median: number): string {
    const line = (): string =>
      `  const ${this.#name()} = ${this.word()}.${this.#name()}("${this.word()}_${this.word()}", ${this.#random.below(500)});`;
    return Array.from({length: this.#random.around(median)}, line).join('\n');
  }

  file(): string {
    return `src/${this.word()}/${this.word()}.ts`;
  }

  #name(): string {
    const second = this.word();
    return this.word() + second[0]!.toUpperCase() + second.slice(1);
  }
}
