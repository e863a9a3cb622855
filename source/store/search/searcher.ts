import {setImmediate} from 'node:timers/promises';
import {type Landmarks} from '../../analysis/landmarks.js';
import {getOrAdd, groupBy} from '../../base/collections.js';
import {expectLongWork} from '../compiler.js';
import {type Hit, type SearchOptions} from '../explorer.js';
import {type Layer} from '../layer.js';
import {type LogIndex} from '../log-index.js';
import {CandidateFinder, inRounds} from './candidates.js';
import {exclusions, plansOf, type Plan} from './plan.js';
import {parseQuery, type Query} from './query.js';
import {HitReader, type Found} from './read-back.js';
import {scopeOf, type Scope} from './scope.js';
import {Vocabulary} from './vocabulary.js';

const DEFAULT_LIMIT = 50;
/** The index has no word positions, so lines where several words stand together are looked for among this many. */
const LINES_READ_FOR_NEIGHBOURS = 600;
const LINES_WORTH_OPTIMISING = 1000;
const LINES_BETWEEN_PAUSES = 64;

const better = (a: Found, b: Found): number =>
  Number(b.isTogether) - Number(a.isTogether) ||
  a.corrections.length - b.corrections.length ||
  a.grade - b.grade ||
  (b.at ?? 0) - (a.at ?? 0);

function ranked(found: readonly Found[], limit: number): Found[] {
  const bySession = groupBy(found.toSorted(better), ({sessionId}) => sessionId);
  return [...inRounds([...bySession.values()], better)].slice(0, limit);
}

function expressionOf(required: readonly string[], forbidden: readonly string[]): string | undefined {
  return required.length > 0 ? [`(${required.join(' AND ')})`, ...forbidden].join(' NOT ') : undefined;
}

export class Searcher {
  readonly #terms: Layer;
  readonly #index: Pick<LogIndex, 'describe'>;
  readonly #words: Vocabulary;
  #finder: {readonly revision: number; readonly finder: CandidateFinder} | undefined;
  #latest: Query | undefined;

  constructor(terms: Layer, index: Pick<LogIndex, 'describe'>) {
    this.#terms = terms;
    this.#index = index;
    this.#words = new Vocabulary(terms.database);
  }

  async search(text: string, options: SearchOptions, readings = plansOf): Promise<Hit[]> {
    const query = (this.#latest = parseQuery(text));
    if (query.wanted.length + query.filters.length === 0) return [];
    const scope = scopeOf(this.#terms, query, options, this.#words);
    const limit = options.limit ?? DEFAULT_LIMIT;
    const tried = new Set<string>();
    for await (const plan of readings(query, this.#words)) {
      if (this.#latest !== query) break;
      if (tried.size === tried.add(JSON.stringify([plan.expressions, plan.needles])).size) continue;
      const found = await this.#find(query, plan, scope, limit);
      if (found.length > 0) return this.#withSessions(ranked(found, limit), scope, options);
    }
    return [];
  }

  async #find(query: Query, plan: Plan, scope: Scope, limit: number): Promise<Found[]> {
    const {database, table} = this.#terms;
    if (this.#finder?.revision !== table.revision)
      this.#finder = {revision: table.revision, finder: new CandidateFinder(database)};
    const {finder} = this.#finder;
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

    const landmarks = new Map<string, Promise<Landmarks | undefined>>();
    const reader = new HitReader(plan, scope, excluded.texts, (id) =>
      getOrAdd(landmarks, id, async () => (await this.#index.describe('landmarks', [scope.sessions.get(id)!])).get(id)),
    );
    const found: Found[] = [];
    let [together, read] = [0, 0];
    for (const candidate of finder.inOrder(all, whole, scope.filesAmong)) {
      const hit = await reader.read(candidate);
      if (hit) found.push(hit);
      if (hit?.isTogether) together++;
      if (together >= limit || (++read >= LINES_READ_FOR_NEIGHBOURS && found.length >= limit)) break;
      if (read === LINES_WORTH_OPTIMISING) expectLongWork();
      // A pause lets a newer query in.
      if (read % LINES_BETWEEN_PAUSES === 0) await setImmediate();
      if (this.#latest !== query) break;
    }
    return found;
  }

  async #withSessions(found: readonly Found[], scope: Scope, {isUntitled}: SearchOptions): Promise<Hit[]> {
    const sessions = [...new Set(found.map(({sessionId}) => scope.sessions.get(sessionId)!))];
    const summaries = isUntitled ? undefined : await this.#index.describe('summary', sessions);
    return found.map(({grade: _grade, isTogether: _isTogether, ...hit}) => {
      const {title = hit.sessionId, project = hit.project} = summaries?.get(hit.sessionId) ?? {};
      return {...hit, title, project};
    });
  }
}
