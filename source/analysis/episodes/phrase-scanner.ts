/**
 * The phrases that stand for each cue, with commas between them. `stem*` allows any ending after at least four letters,
 * `^first` must open a clause and `last$` must close one. Case, apostrophes and Latin accents are ignored.
 */
export type Vocabulary<Cue extends string> = Readonly<Partial<Record<Cue, string>>>;

export type Scan<Cue extends string> = {
  /** Every cue in the text, in order of first appearance. */
  readonly cues: ReadonlySet<Cue>;
  /** The cues of the lead-in, such as "ok, now please", and of the phrase that follows it. */
  readonly opening: ReadonlySet<Cue>;
};

type Phrase<Cue> = {
  readonly cue: Cue;
  readonly words: readonly string[];
  readonly isStem: boolean;
  readonly opensClause: boolean;
  readonly closesClause: boolean;
};

const ACCENTED = /[\u00C0-\u024Fё]/g;
// A path or an identifier is one token, so that `src/fix.ts` is not the word "fix". Chinese, Japanese and Korean words
// are not set apart by spaces, so each of their characters is a token.
const TOKEN =
  /[a-z\dıł\u0400-\u04FF]+(?:[_./][a-z\d]+)*|[\u3040-\u30FF\u3400-\u9FFF\uAC00-\uD7AF]|[.!:;,](?!\S)|[?\n。！？：；，、]/g;
const CLAUSE_ENDS: ReadonlySet<string> = new Set('.!:;,?\n。！？：；，、');
const KEY_LETTERS = 4;
const NO_PHRASES: never[] = [];

const withoutAccent = (letter: string): string => (letter === 'ß' ? 'ss' : letter.normalize('NFD')[0]!);

const tokensOf = (text: string): string[] =>
  text.toLowerCase().replace(/['’]/g, '').replace(ACCENTED, withoutAccent).match(TOKEN) ?? [];

/** A number made from a word's first letters. It is quicker to look up than they are, and two words may share one. */
function keyOf(word: string): number {
  let key = 0;
  for (let at = Math.min(word.length, KEY_LETTERS) - 1; at >= 0; at--) key = key * 31 + word.charCodeAt(at);
  return key;
}

/** Phrases by the key of their first word, the longest first. */
function indexOf<Cue extends string>(vocabularies: ReadonlyArray<Vocabulary<Cue>>): Map<number, Array<Phrase<Cue>>> {
  const index = new Map<number, Array<Phrase<Cue>>>();
  for (const [cue, list] of vocabularies.flatMap(Object.entries) as Array<[Cue, string]>) {
    for (const written of list.split(/,\s*/)) {
      const words = tokensOf(written);
      index
        .getOrInsertComputed(keyOf(words[0]!), () => [])
        .push({
          cue,
          words,
          isStem: written.endsWith('*'),
          opensClause: written.startsWith('^'),
          closesClause: written.endsWith('$'),
        });
    }
  }
  for (const phrases of index.values()) phrases.sort((a, b) => b.words.length - a.words.length);
  return index;
}

function isAt({words, isStem, closesClause}: Phrase<string>, tokens: readonly string[], at: number): boolean {
  const last = words.length - 1;
  if (!(isStem ? tokens[at + last]?.startsWith(words[last]!) : tokens[at + last] === words[last])) return false;
  for (let offset = 0; offset < last; offset++) if (tokens[at + offset] !== words[offset]) return false;
  return !closesClause || CLAUSE_ENDS.has(tokens[at + last + 1] ?? '.');
}

/**
 * Finds a text's cues in one pass. The longest phrase at a word hides shorter ones, so "no problem" is not "no" and
 * "problem". A clause opens after punctuation and after a phrase of the `leadIns`.
 */
export function phraseScanner<Cue extends string>(
  vocabularies: ReadonlyArray<Vocabulary<Cue>>,
  leadIns: readonly NoInfer<Cue>[],
): (text: string) => Scan<Cue> {
  let index: Map<number, Array<Phrase<Cue>>> | undefined;
  return (text) => {
    index ??= indexOf(vocabularies);
    const tokens = tokensOf(text);
    const cues = new Set<Cue>();
    let opening: Set<Cue> | undefined;
    let isClauseStart = true;
    for (let at = 0; at < tokens.length;) {
      const token = tokens[at]!;
      let isLeadIn = token.length === 1 && CLAUSE_ENDS.has(token);
      let length = 0;
      for (const phrase of index.get(keyOf(token)) ?? NO_PHRASES) {
        if (phrase.words.length < length) break;
        if ((phrase.opensClause && !isClauseStart) || !isAt(phrase, tokens, at)) continue;
        length = phrase.words.length;
        cues.add(phrase.cue);
        isLeadIn ||= leadIns.includes(phrase.cue);
      }
      if (!isLeadIn) opening ??= new Set(cues);
      isClauseStart = isLeadIn;
      at += length || 1;
    }
    return {cues, opening: opening ?? cues};
  };
}
