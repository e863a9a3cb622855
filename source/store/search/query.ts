import {composed} from './characters.js';
import {FILTERS, type FilterName} from './filters.js';

/** A word, or a quoted phrase. */
export type Clause = {
  readonly text: string;
  readonly isPhrase: boolean;
  /** The last word, which may not be finished. */
  readonly isOpen: boolean;
};

export type Filter = {readonly name: FilterName; readonly value: string; readonly isNegated: boolean};

export type Query = {readonly wanted: Clause[]; readonly excluded: Clause[]; readonly filters: Filter[]};

// A minus excludes only before a letter or a quote, so that `--force` and `-1` are text.
const PIECE = /(-(?=[^\s\d!#-@[-`{-~]))?(?:([a-z]+):)?(?:"([^"]*)("?)|(\S+))?/gi;

/** A word that is written like a filter, but names none. An address such as `https://…` is not one. */
export const unknownFilterOf = ({wanted}: Query): string | undefined =>
  wanted
    .map(({text, isPhrase}) => (isPhrase ? undefined : /^[a-z]{2,}:(?=["\p{L}\d.])/u.exec(text)?.[0]))
    .find(Boolean);

/** Never fails: whatever is not a known filter, a quote or an exclusion is text. */
export function parseQuery(input: string): Query {
  const query: Query = {wanted: [], excluded: [], filters: []};
  const source = composed(input);
  for (const {0: whole, 1: minus, 2: key, 3: quoted, 4: closing, 5: word, index} of source.matchAll(PIECE)) {
    const name = key?.toLowerCase();
    const value = quoted?.trim() ?? word ?? '';
    if (name && Object.hasOwn(FILTERS, name) && !word?.startsWith('//')) {
      if (value) query.filters.push({name: name as FilterName, value, isNegated: Boolean(minus)});
      continue;
    }
    const text = key ? whole.slice(minus?.length) : value;
    const isOpen = !minus && !closing && index + whole.length === source.length;
    if (text) (minus ? query.excluded : query.wanted).push({text, isPhrase: !key && quoted !== undefined, isOpen});
  }
  // The last word stays a prefix when filters or exclusions follow it.
  const last = query.wanted.at(-1);
  if (last && !last.isPhrase) query.wanted.splice(-1, 1, {...last, isOpen: true});
  // With nothing to exclude it from, `-rf` can only be something to look for.
  if (query.wanted.length + query.filters.length > 0) return query;
  return {wanted: query.excluded.map((clause) => ({...clause, text: `-${clause.text}`})), excluded: [], filters: []};
}
