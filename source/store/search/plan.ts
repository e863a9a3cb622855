import {InputError} from '../../base/input-error.js';
import {classAt, fold, runsOf, SEPARATOR, UNSPACED} from './characters.js';
import {FILTERS} from './filters.js';
import {unknownFilterOf, type Clause, type Query} from './query.js';
import {termsOf} from './term-writer.js';
import {isCorrectable, type IndexedWords} from './vocabulary.js';

/** Something that a hit's folded text must hold, in any one of its forms. */
export type Needle = {readonly forms: readonly string[]; readonly typed?: string};

/** One reading of a query: what to ask SQLite for, and what to check in the text that comes back. */
export type QueryPlan = {
  /** FTS5 expressions, all of which must hold. */
  readonly expressions: readonly string[];
  /** The same with no word as a prefix. Such hits come first. */
  readonly wholeExpressions: readonly string[];
  readonly needles: readonly Needle[];
};

// Terms are letters and digits only, so nothing typed can be read as FTS5 syntax.
const quoted = (term: string, isPrefix = false): string => `"${term}"${isPrefix ? '*' : ''}`;

export const foldedLine = (text: string): string => fold(text).replace(/\s+/g, ' ');

function runExpression(run: string, isPrefix: boolean): string {
  const [whole, ...parts] = termsOf(run) as [string, ...string[]];
  if (classAt(run, 0) === UNSPACED) {
    const pairs = [whole, ...parts].filter((term) => term.length === 2);
    return pairs.length > 0 ? pairs.map((pair) => quoted(pair)).join(' AND ') : quoted(whole, true);
  }
  // One letter as a prefix would match nearly everything, slowly.
  const open = (term: string): string => quoted(term, isPrefix && term.length > 1);
  if (parts.length === 0) return open(whole);
  return `(${open(whole)} OR (${parts.map((part) => (run.toLowerCase().endsWith(part) ? open(part) : quoted(part))).join(' AND ')}))`;
}

function clauseExpressions({text}: Clause, isPrefix: boolean): string[] {
  const runs = runsOf(text);
  const endsInWord = classAt(text, text.length - 1) !== SEPARATOR;
  return runs.map((run, index) => runExpression(run, isPrefix && endsInWord && index === runs.length - 1));
}

/** A plain word is excluded by SQLite, as a whole word; anything else is looked for in the text. */
export function exclusions({excluded}: Query): {expressions: string[]; texts: string[]} {
  const isPlain = ({text}: Clause): boolean => runsOf(text)[0] === text && classAt(text, 0) !== UNSPACED;
  return {
    expressions: excluded.filter(isPlain).map(({text}) => quoted(termsOf(text)[0]!)),
    texts: excluded.filter((clause) => !isPlain(clause)).map(({text}) => foldedLine(text)),
  };
}

/** Phrases stay exact in every reading; other words may lose their punctuation and be split. */
const loosened = (wanted: readonly Clause[]): Clause[] =>
  wanted.flatMap((clause) => {
    const runs = clause.isPhrase ? [] : runsOf(clause.text);
    return runs.length > 0 ? runs.map((text) => ({...clause, text})) : [clause];
  });

function planOf(clauses: readonly Clause[], isPrefix: (clause: Clause) => boolean): QueryPlan {
  return {
    expressions: clauses.flatMap((clause) => clauseExpressions(clause, isPrefix(clause))),
    wholeExpressions: clauses.flatMap((clause) => clauseExpressions(clause, false)),
    needles: clauses.map(({text}) => ({forms: [foldedLine(text)]})),
  };
}

const isSpelt = ({text, isPhrase}: Clause): boolean =>
  !isPhrase && runsOf(text).length === 1 && classAt(text, 0) !== UNSPACED && isCorrectable(fold(text));

async function corrected(
  clauses: readonly Clause[],
  corrects: (word: string) => boolean,
  words: IndexedWords,
): Promise<QueryPlan> {
  const plans = await Promise.all(
    clauses.map(async (clause): Promise<QueryPlan> => {
      const plain = planOf([clause], ({isOpen}) => isOpen);
      const typed = fold(clause.text);
      const forms = isSpelt(clause) && corrects(typed) ? await words.corrections(typed) : [];
      if (forms.length === 0) return plain;
      const expressions = [`(${[...plain.expressions, ...forms.map((form) => quoted(form))].join(' OR ')})`];
      return {expressions, wholeExpressions: expressions, needles: [{forms: [typed, ...forms], typed}]};
    }),
  );
  const expressions = plans.flatMap((plan) => plan.expressions);
  return {expressions, wholeExpressions: expressions, needles: plans.flatMap((plan) => plan.needles)};
}

/** Readings of a query, from the most literal. The first that finds anything is the answer. */
export async function* queryPlansOf(query: Query, words: IndexedWords): AsyncGenerator<QueryPlan> {
  yield planOf(query.wanted, ({isOpen}) => isOpen);
  const unknown = unknownFilterOf(query);
  if (unknown) {
    throw new InputError(
      `${unknown} is not a filter, and no row has that text. Filters: ${Object.keys(FILTERS).join(', ')}`,
    );
  }
  const clauses = loosened(query.wanted);
  yield planOf(clauses, ({isPhrase, isOpen}) => !isPhrase || isOpen);
  yield await corrected(clauses, (word) => !words.has(word), words);
  // A slip can also make another real word.
  yield await corrected(clauses, (word) => clauses.length > 1 || !words.has(word), words);
}
