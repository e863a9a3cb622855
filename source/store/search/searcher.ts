import {setImmediate} from 'node:timers/promises';
import {type LogHistory} from '../../analysis/history/log-history.js';
import {type Landmarks} from '../../analysis/landmarks.js';
import {type Database} from '../database.js';
import {type Hit, type SearchOptions} from '../explorer.js';
import {CandidateFinder, inRounds} from './candidates.js';
import {exclusions, queryPlansOf, type QueryPlan} from './plan.js';
import {parseQuery, type Query} from './query.js';
import {HitReader, type Found} from './read-back.js';
import {scopeOf, type Scope} from './scope.js';
import {sessionsNamed} from './session-hits.js';
import {IndexedWords} from './vocabulary.js';

const DEFAULT_LIMIT = 50;
/** The index has no word positions, so lines where several words stand together are looked for among this many. */
const LINES_READ_FOR_NEIGHBOURS = 600;
const LINES_BETWEEN_PAUSES = 64;

const better = (a: Found, b: Found): number =>
  Number(b.isTogether) - Number(a.isTogether) ||
  a.corrections.length - b.corrections.length ||
  a.grade - b.grade ||
  (b.at ?? 0) - (a.at ?? 0);

function ranked(found: readonly Found[], limit: number): Found[] {
  const bySession = Map.groupBy(found.toSorted(better), ({sessionId}) => sessionId);
  return [...inRounds([...bySession.values()], better)].slice(0, limit);
}

function expressionOf(required: readonly string[], forbidden: readonly string[]): string | undefined {
  return required.length > 0 ? [`(${required.join(' AND ')})`, ...forbidden].join(' NOT ') : undefined;
}

export class Searcher {
  readonly #database: Database;
  readonly #history: LogHistory;
  readonly #words: IndexedWords;
  readonly #finder: CandidateFinder;
  #latest: Query | undefined;

  constructor(database: Database, history: LogHistory) {
    this.#database = database;
    this.#history = history;
    this.#words = new IndexedWords(database);
    this.#finder = new CandidateFinder(database);
  }

  async search(text: string, options: SearchOptions): Promise<Hit[]> {
    const query = (this.#latest = parseQuery(text));
    if (query.wanted.length + query.filters.length === 0) return [];
    const scope = await scopeOf({history: this.#history, database: this.#database, words: this.#words}, query, options);
    const limit = options.limit ?? DEFAULT_LIMIT;
    const named = sessionsNamed(query, scope.sessions);
    const tried = new Set<string>();
    let found: Found[] = [];
    for await (const plan of queryPlansOf(query, this.#words)) {
      if (this.#latest !== query) break;
      if (tried.size === tried.add(JSON.stringify([plan.expressions, plan.needles])).size) continue;
      found = await this.#find(query, plan, scope, {...options, limit});
      if (found.length + named.length > 0) break;
    }
    return this.#withSessions([...named, ...ranked(found, limit)].slice(0, limit), options);
  }

  async #find(query: Query, plan: QueryPlan, scope: Scope, options: SearchOptions & {limit: number}): Promise<Found[]> {
    const {limit, masksSecrets = false} = options;
    const finder = this.#finder;
    const excluded = exclusions(query);
    const forbidden = [...excluded.expressions, ...scope.forbidden];
    const documents = (expressions: readonly string[]): number[] => {
      const expression = expressionOf([...expressions, ...scope.required], forbidden);
      const unwanted = new Set(expression || forbidden.length === 0 ? [] : finder.documents(forbidden.join(' OR ')));
      return finder.documents(expression).filter((id) => !unwanted.has(id));
    };
    const all = documents(plan.expressions);
    const hasPrefix = all.length > 0 && plan.expressions.join() !== plan.wholeExpressions.join();
    const whole = hasPrefix ? new Set(documents(plan.wholeExpressions)) : undefined;

    const landmarks = new Map<string, Promise<Landmarks | null | undefined>>();
    const landmarksOf = (id: string): Promise<Landmarks | null | undefined> =>
      landmarks.getOrInsertComputed(id, async () => (await this.#history.own('landmarks', [id]))[0]);
    const reader = new HitReader(plan, scope, excluded.texts, landmarksOf, masksSecrets);
    const found: Found[] = [];
    let [together, read] = [0, 0];
    for (const candidate of finder.inOrder(all, whole, scope.fileOf)) {
      const hit = await reader.read(candidate);
      if (hit) found.push(hit);
      if (hit?.isTogether) together++;
      if (together >= limit || (++read >= LINES_READ_FOR_NEIGHBOURS && found.length >= limit)) break;
      // A pause lets a newer query in.
      if (read % LINES_BETWEEN_PAUSES === 0) await setImmediate();
      if (this.#latest !== query) break;
    }
    return found;
  }

  async #withSessions(found: readonly Found[], {masksSecrets}: SearchOptions): Promise<Hit[]> {
    const ids = [...new Set(found.map(({sessionId}) => sessionId))];
    const summaries = await this.#history.own('summary', ids);
    const byId = new Map(ids.map((id, index) => [id, summaries[index]]));
    const mask = masksSecrets ? (await import('../../analysis/secrets/masker.js')).maskSecrets : undefined;
    const hits = found.map(async ({grade: _grade, isTogether: _isTogether, ...hit}): Promise<Hit[]> => {
      const summary = byId.get(hit.sessionId);
      if (!summary) return [];
      const title = mask ? (await mask(summary.title)).text : summary.title;
      return [{...hit, at: hit.at ?? summary.endedAt, title, project: summary.project}];
    });
    return (await Promise.all(hits)).flat();
  }
}
