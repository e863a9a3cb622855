import {sumOf} from '../../base/collections.js';
import {type Problem} from '../../base/input-error.js';
import {quickHash} from '../../base/quick-hash.js';
import {type Configuration} from '../../formats/configuration.js';
import {type ListedSession} from '../../session/session-list.js';
import {facetOf, facetsAhead, type FacetName, type FacetValue} from '../facets.js';
import {type Backend, type KeptRow, type NewRow, type SessionResult, type SessionTask} from './backend.js';
import {settingsStamp, type Settings} from './settings.js';

/** A value that is wanted. One that a `range` cuts is not kept. */
export type Request = Pick<SessionTask, 'session' | 'ceded' | 'range'> & {
  /** For a facet that uses them. */
  readonly configuration?: Configuration;
  readonly endedAt?: number;
};

export type Need = {
  /** The facets that will be asked for next, which are computed too if a session has to be read. */
  readonly next?: readonly FacetName[];
  /** Values from the token counts alone will do. */
  readonly maySkim?: boolean;
  /** No report is likely to follow, so no other facets are computed ahead. */
  readonly isNarrow?: boolean;
};

/** Asked for by nearly every question, so they stay parsed. */
const HELD: ReadonlySet<string> = new Set(['placement', 'summary', 'holdings']);
/** Up to this many sessions are read for the question in hand alone: loading every report's code would take longer. */
const FEW_SESSIONS = 8;
const SMALL_BYTES = 32 * 1024;
const WORTH_ONE_PASS_BYTES = 16 * 2 ** 20;
/** Sessions are scattered over the table, so each write touches most of its pages. */
const WRITE_EVERY_MS = 1000;
const SKIMMED = ' skimmed';

const rowName = (name: string, {ceded}: Request): string => (ceded ? `${name} shared` : name);

const isCurrent = (row: KeptRow | undefined, stamp: string, maySkim?: boolean): boolean =>
  row !== undefined && (row[1] === stamp || (maySkim === true && row[1] === stamp + SKIMMED));

/** Facet values, each kept under a stamp of all that it depends on and computed again when that differs. */
export class FacetStore {
  /** Sessions are read while no one waits, so more may be computed ahead. */
  isBackground = false;
  readonly #backend: Backend;
  readonly #held = new Map<string, Map<string, KeptRow | undefined>>();
  #settings!: Settings;
  /** Sessions that could not be read in full. Their values last only until the next `reset`. */
  readonly #failed = new Set<string>();

  constructor(backend: Backend, settings: Settings) {
    this.#backend = backend;
    this.reset(settings);
  }

  reset(settings: Settings): void {
    this.#settings = settings;
    this.#failed.clear();
  }

  /** What is kept for these sessions, current or not. Nothing is read. */
  kept<Name extends FacetName>(name: Name, ids: readonly string[]): Array<FacetValue<Name> | null | undefined> {
    const rows = this.#rows(name, ids);
    return ids.map((id) => rows.get(id)?.[2] as FacetValue<Name>);
  }

  /** The sessions that are new, or have changed since they were last read. */
  unread(sessions: readonly ListedSession[], {maySkim}: Need = {}): ListedSession[] {
    const rows = this.#rows(
      'placement',
      sessions.map(({id}) => id),
    );
    return sessions.filter((session) => !isCurrent(rows.get(session.id), this.#stamp({session}), maySkim));
  }

  problems(sessions: ReadonlyMap<string, ListedSession>): Problem[] {
    return this.#backend.get<Problem[]>('problems').flatMap(([id, stamp, problems]) => {
      const session = sessions.get(id);
      return session && stamp === this.#stamp({session}) ? problems : [];
    });
  }

  /** Null for a session whose files turn out to hold nothing. */
  async values<Name extends FacetName>(
    name: Name,
    requests: readonly Request[],
    need: Need = {},
  ): Promise<Array<FacetValue<Name> | null>> {
    const [ownIds, sharedIds]: [string[], string[]] = [[], []];
    for (const {session, ceded, range} of requests) if (!range) (ceded ? sharedIds : ownIds).push(session.id);
    const [own, shared] = [this.#rows(name, ownIds), this.#rows(`${name} shared`, sharedIds)];
    const missing = new Map<Request, number>();
    const values = requests.map((request, index) => {
      const {session, ceded, range, configuration, endedAt} = request;
      const row = range ? undefined : (ceded ? shared : own).get(session.id);
      const stamp = this.#stamp(request, configuration && settingsStamp(configuration, endedAt));
      if (!isCurrent(row, stamp, need.maySkim)) missing.set(request, index);
      return row?.[2] as FacetValue<Name> | null;
    });
    const isNew = ({session}: Request): boolean => name === 'placement' && !own.get(session.id);
    const computed = await this.#read(name, [...missing.keys()], need, isNew);
    for (const [{session}, index] of missing) values[index] = computed.get(session.id) as FacetValue<Name> | null;
    return values;
  }

  #stamp({session, ceded}: Request, settings = ''): string {
    const stamp = ceded ? `${session.stamp} ${quickHash(JSON.stringify(ceded))}` : session.stamp;
    return stamp + settings + (this.#failed.has(session.id) ? '!' : '');
  }

  #rows(name: string, ids: readonly string[]): ReadonlyMap<string, KeptRow | undefined> {
    const rows = HELD.has(name) ? this.#held.getOrInsertComputed(name, () => new Map()) : new Map();
    const absent = rows.size === 0 ? ids : ids.filter((id) => !rows.has(id));
    for (const row of absent.length > 0 ? this.#backend.get(name, absent) : []) rows.set(row[0], row);
    return rows;
  }

  async #read(
    name: FacetName,
    requests: readonly Request[],
    {next = [], maySkim, isNarrow}: Need,
    isNew: (request: Request) => boolean,
  ): Promise<Map<string, unknown>> {
    const bytesOf = (some: readonly Request[]): number => sumOf(some, ({session}) => session.bytes);
    const isSkimmed = maySkim && bytesOf(requests) > WORTH_ONE_PASS_BYTES;
    const isBulk = requests.length > FEW_SESSIONS || bytesOf(requests.filter(isNew)) > WORTH_ONE_PASS_BYTES;
    const ahead = facetsAhead(name, !this.isBackground);
    const readsAhead = isBulk && !isNarrow && !isSkimmed && ahead.includes(name);
    const names = [...new Set([name, ...next, ...(readsAhead ? ahead : [])])];
    const withoutHoldings = names.filter((other) => other === name || other !== 'holdings');
    const tasks = requests.map(({session, ceded, range}) => ({
      session,
      ceded,
      range,
      isSkimmed,
      // Few sessions have relatives, and one that is quick to read again is not worth storing holdings for.
      names: range ? [name] : isSkimmed || session.bytes < SMALL_BYTES ? withoutHoldings : names,
    }));
    const values = new Map<string, unknown>();
    const [rows, sessions]: [NewRow[], ListedSession[]] = [[], []];
    let writtenAt = Date.now();
    const write = (): void => {
      if (rows.length > 0) this.#backend.put(rows.splice(0), sessions.splice(0));
      writtenAt = Date.now();
    };
    if (tasks.length === 0) return values;
    await this.#backend.run(tasks, this.#settings, (task, result) => {
      const {id} = task.session;
      const value: unknown = JSON.parse(result.values[name]!);
      values.set(id, value);
      if (task.range) return;
      if (result.isFailed) this.#failed.add(id);
      for (const row of this.#rowsOf(task, result)) {
        rows.push(row);
        if (row[0] === name) this.#held.get(name)?.set(id, [id, row[2], value]);
        else this.#held.get(row[0])?.delete(id);
      }
      sessions.push(task.session);
      if (Date.now() - writtenAt > WRITE_EVERY_MS) write();
    });
    write();
    return values;
  }

  #rowsOf(task: SessionTask, {values, settings, problems = [], isSkimmed}: SessionResult): NewRow[] {
    const {session} = task;
    const rows = Object.entries(values).map(([name, json]): NewRow => {
      const stamp = this.#stamp(task, facetOf(name as FacetName).usesConfiguration ? settings : undefined);
      return [rowName(name, task), session.id, isSkimmed ? stamp + SKIMMED : stamp, json];
    });
    if (problems.length > 0) rows.push(['problems', session.id, this.#stamp({session}), JSON.stringify(problems)]);
    return rows;
  }
}
