import {wordsOf} from '../episodes/keywords.js';
import {KeywordIndex, type Keyword} from './keyword-index.js';
import {termOf, TfIdf} from './tf-idf.js';

export type Bundle = {
  readonly name: string;
  readonly skills: readonly string[];
  readonly optional: readonly string[];
  /** Each with its weight. */
  readonly keywords: ReadonlyArray<readonly [string, number]>;
  readonly utterances: readonly string[];
};

export type RouterConfig = {
  /** Absent when the bundles were made from the installed skills. */
  readonly file?: string;
  readonly bundles: readonly Bundle[];
  readonly minScore: number;
  readonly maxBundles: number;
};

export type BundleScore = Pick<Bundle, 'skills' | 'optional'> & {
  readonly bundle: string;
  readonly layers: {keyword: number; fuzzy: number; tfidf: number};
  /** The keywords that were found; a `~` marks a fuzzy match. */
  readonly matched: string[];
  readonly score: number;
  readonly isSelected: boolean;
};

// So the weakest similarity that counts is worth one keyword.
const WEAKEST_SIMILARITY = 0.25;

/** The bundle's keywords and its skills' names. A name of several words is seldom said by chance, and weighs 2. */
function keywordsOf({skills, keywords}: Bundle, bundle: number): Keyword[] {
  const names = new Set(skills.map((skill) => skill.slice(skill.lastIndexOf(':') + 1).toLowerCase()));
  const weights = new Map([
    ...[...names].map((name) => [name, Math.min(2, wordsOf(name).length)] as const),
    ...keywords.map(([text, weight]) => [text.toLowerCase(), weight] as const),
  ]);
  return [...weights].map(([text, weight]) => ({text, weight, bundle, isName: names.has(text)}));
}

/** Scores prompts against bundles of skills in three layers: keywords, fuzzy matches and TF-IDF over utterances. */
export class Router {
  readonly config: RouterConfig;
  readonly #keywords: KeywordIndex;
  readonly #utterances: TfIdf;
  readonly #bundleOfUtterance: readonly number[];
  readonly #terms = new Map<string, string>();
  readonly #answers = new Map<string, string[]>();

  constructor(config: RouterConfig) {
    this.config = config;
    this.#keywords = new KeywordIndex(config.bundles.flatMap(keywordsOf));
    this.#utterances = new TfIdf(config.bundles.flatMap(({utterances}) => utterances));
    this.#bundleOfUtterance = config.bundles.flatMap(({utterances}, index) => utterances.map(() => index));
  }

  /** Every bundle that scored, best first. */
  route(prompt: string): BundleScore[] {
    const {bundles, minScore, maxBundles} = this.config;
    const found = new Map<number, Pick<BundleScore, 'layers' | 'matched'>>();
    const of = (bundle: number): Pick<BundleScore, 'layers' | 'matched'> =>
      found.getOrInsertComputed(bundle, () => ({layers: {keyword: 0, fuzzy: 0, tfidf: 0}, matched: []}));

    const words = wordsOf(prompt);
    const {exact, fuzzy} = this.#keywords.find(prompt, words);
    for (const keyword of [...exact, ...fuzzy]) {
      const {layers, matched} = of(keyword.bundle);
      layers[exact.has(keyword) ? 'keyword' : 'fuzzy'] += keyword.weight;
      matched.push(exact.has(keyword) ? keyword.text : `~${keyword.text}`);
    }
    const terms = new Set(words.map((word) => this.#terms.getOrInsertComputed(word, () => termOf(word) ?? '')));
    terms.delete('');
    for (const [utterance, similarity] of this.#utterances.similarities(terms)) {
      if (similarity < WEAKEST_SIMILARITY) continue;
      const {layers} = of(this.#bundleOfUtterance[utterance]!);
      layers.tfidf = Math.max(layers.tfidf, Math.round((similarity / WEAKEST_SIMILARITY) * 100) / 100);
    }

    return [...found]
      .map(([index, own]) => ({index, own, score: own.layers.keyword + own.layers.fuzzy + own.layers.tfidf}))
      .sort((a, b) => b.score - a.score || a.index - b.index)
      .map(({index, own, score}, rank) => {
        const {name, skills, optional} = bundles[index]!;
        return {bundle: name, skills, optional, ...own, score, isSelected: score >= minScore && rank < maxBundles};
      });
  }

  /** The skills of the bundles that are kept, best first. */
  skillsFor(prompt: string): string[] {
    return this.#answers.getOrInsertComputed(prompt, () => [
      ...new Set(this.route(prompt).flatMap(({isSelected, skills}) => (isSelected ? skills : []))),
    ]);
  }
}
