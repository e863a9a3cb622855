import {sumOf} from '../../base/collections.js';
import {wordsOf} from '../episodes/keywords.js';

const STOP_WORDS = new Set(
  wordsOf(`the and for with that this these those from into are was were has have had you your our can could would should
    will not but use used uses using when what how why which who any all its please lets just also now then there here about
    need needs want wants user asks skill это как для что или при все его она они мне нам надо нужно когда если пожалуйста`),
);
const STEM_LETTERS = 6;

/** A rough stem that serves English and Russian; none for a word that carries no topic. */
export function termOf(word: string): string | undefined {
  if (STOP_WORDS.has(word) || (word.length < 3 && word < '\u3400')) return undefined;
  return word.replace(/(?<=.{3})(?:ing|ed|es|s|e|[аеиоуыэюяйь]{1,2})$/, '').slice(0, STEM_LETTERS);
}

/** Cosine similarity between a query and each of some short texts. */
export class TfIdf {
  readonly #postings = new Map<string, number[]>();
  readonly #documents: ReadonlyArray<{readonly size: number; readonly norm: number}>;
  readonly #count: number;

  constructor(texts: readonly string[]) {
    this.#count = texts.length;
    const documents = texts.map((text) => new Set(wordsOf(text).flatMap((word) => termOf(word) ?? [])));
    for (const [index, terms] of documents.entries()) {
      for (const term of terms) this.#postings.getOrInsertComputed(term, () => []).push(index);
    }
    this.#documents = documents.map((terms) => ({size: terms.size, norm: this.#norm(terms)}));
  }

  /** By the text's index. One word in common is chance, unless it is all that the text has. */
  similarities(terms: ReadonlySet<string>): Map<number, number> {
    const shared = new Map<number, {terms: number; product: number}>();
    for (const term of terms) {
      for (const index of this.#postings.get(term) ?? []) {
        const sum = shared.getOrInsertComputed(index, () => ({terms: 0, product: 0}));
        sum.terms++;
        sum.product += this.#weight(term) ** 2;
      }
    }
    const similarities = new Map<number, number>();
    let queryNorm: number | undefined;
    for (const [index, sum] of shared) {
      const {size, norm} = this.#documents[index]!;
      if (sum.terms >= Math.min(2, size))
        similarities.set(index, sum.product / norm / (queryNorm ??= this.#norm(terms)));
    }
    return similarities;
  }

  // A word that no text has weighs as much as the rarest.
  #weight(term: string): number {
    return 1 + Math.log(this.#count / (this.#postings.get(term)?.length ?? 1));
  }

  #norm(terms: ReadonlySet<string>): number {
    return Math.sqrt(sumOf(terms, (term) => this.#weight(term) ** 2));
  }
}
