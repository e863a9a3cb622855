import {spaced, wordsOf} from '../episodes/keywords.js';

export type Keyword = {
  readonly text: string;
  readonly weight: number;
  /** The index of its bundle. */
  readonly bundle: number;
  /** A skill's own name, which counts only as a whole word. */
  readonly isName: boolean;
};

type Indexed = Keyword & {readonly words: readonly string[]};
type Candidates = {readonly exact: readonly Indexed[]; readonly fuzzy: readonly Indexed[]};

// Shorter words are one edit away from too many others.
const SHORTEST_FUZZY = 6;

/** One letter added, dropped or changed, or two swapped. */
function isOneEditApart(a: string, b: string): boolean {
  if (Math.abs(a.length - b.length) > 1 || a === b) return false;
  let at = 0;
  while (a[at] === b[at]) at++;
  const restIsSame = (inA: number, inB: number): boolean => a.slice(at + inA) === b.slice(at + inB);
  const isSwap = a[at] === b[at + 1] && a[at + 1] === b[at] && restIsSame(2, 2);
  return restIsSame(1, 1) || restIsSame(1, 0) || restIsSame(0, 1) || isSwap;
}

/** A keyword may have any ending, as in `хук` and `хуки`, but a short English one only an s: `rag` is not in `rage`. */
function opens(word: string, {words, isName}: Indexed): boolean {
  const first = words[0]!;
  if (isName || words.length > 1) return word === first;
  return /^\w{1,3}$/.test(first) ? word === first || word === `${first}s` : word.startsWith(first);
}

/** Whether a name stands alone, or with spaces for its hyphens, and not as a part of a longer name or a path. */
function namePattern({words}: Indexed): RegExp {
  const name = words.filter((word) => word !== '?').join('[-_: ]?');
  return new RegExp(String.raw`(?<![\p{L}\p{N}_-]|[\p{L}\p{N}][./])${name}(?![\p{L}\p{N}_-]|[./][\p{L}\p{N}])`, 'iu');
}

/** Finds keywords in prompts. Each distinct word is looked up once, so replaying many prompts stays cheap. */
export class KeywordIndex {
  readonly #byInitial: ReadonlyMap<string | undefined, readonly Indexed[]>;
  readonly #candidates = new Map<string, Candidates>();
  readonly #namePatterns = new Map<Keyword, RegExp>();

  constructor(keywords: readonly Keyword[]) {
    const indexed = keywords.map((keyword) => ({...keyword, words: wordsOf(keyword.text)}));
    this.#byInitial = Map.groupBy(indexed, ({words}) => words[0]?.[0]);
  }

  find(prompt: string, words: readonly string[]): {exact: Set<Keyword>; fuzzy: Set<Keyword>} {
    const exact = new Set<Keyword>();
    const fuzzy = new Set<Keyword>();
    let text: string | undefined;
    for (const word of new Set(words)) {
      const candidates = this.#candidates.getOrInsertComputed(word, () => this.#lookUp(word));
      for (const keyword of candidates.fuzzy) fuzzy.add(keyword);
      for (const keyword of candidates.exact) {
        if (keyword.words.length > 1 && !(text ??= spaced(words)).includes(spaced(keyword.words).trimEnd())) continue;
        if (keyword.isName && !this.#namePatterns.getOrInsertComputed(keyword, () => namePattern(keyword)).test(prompt))
          continue;
        exact.add(keyword);
      }
    }
    for (const keyword of exact) fuzzy.delete(keyword);
    return {exact, fuzzy};
  }

  #lookUp(word: string): Candidates {
    const keywords = this.#byInitial.get(word[0]) ?? [];
    const isNear = ({words: [first, second], isName}: Indexed): boolean =>
      !isName && !second && first!.length >= SHORTEST_FUZZY && isOneEditApart(word, first!);
    return {exact: keywords.filter((keyword) => opens(word, keyword)), fuzzy: keywords.filter(isNear)};
  }
}
