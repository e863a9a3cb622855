import {crc32} from 'node:zlib';
import {usesConfiguration, type FacetName, type FacetValue} from '../analysis/facets.js';
import {findRelatives} from '../analysis/forks.js';
import {type SessionFacet} from '../analysis/history.js';
import {isInRange, oldestFirst, select, type Range, type Selection} from '../analysis/selection.js';
import {getOrAdd, sumOf} from '../base/collections.js';
import {quickHash} from '../base/quick-hash.js';
import {type Configuration} from '../formats/configuration.js';
import {type Database} from './database.js';
import {type PackedSession} from './facet-job.js';
import {type FileTable} from './file-table.js';
import {type JobPool} from './job-pool.js';
import {type IndexedSession, type SessionList} from './session-list.js';

type Request = {
  readonly session: IndexedSession;
  readonly relatives?: readonly IndexedSession[];
  /** Set when the range cuts through the session. Such a value is not kept. */
  readonly range?: Range;
  readonly configuration?: Configuration;
};

/** A session in a report. `relatives` may share records with it; `isCut` says that the range cuts through it. */
type Member = {readonly id: string; readonly project?: string; readonly relatives?: string[]; readonly isCut?: boolean};

type Stored = readonly [session: string, stamp: string, value: unknown];

type Computed = readonly [request: Request, values: readonly string[]];

/** Sessions are scattered over the table, so each transaction rewrites most of its pages. */
const KEEP_INTERVAL_MS = 1000;
const LOG_BYTES_PER_MS = 800_000;
const MS_PER_SESSION = 0.2;

// Facets hold local days.
const zone = [0, 6].map((month) => new Date(2026, month).getTimezoneOffset()).join();
const configurationHashes = new Map<Configuration, number>();

function stampOf({session, relatives = [], configuration}: Request): string {
  const settings =
    configuration && getOrAdd(configurationHashes, configuration, () => quickHash(JSON.stringify(configuration)));
  return `${session.stamp} ${zone} ${settings ?? ''} ${relatives.map(({stamp}) => stamp).join(' ')}`;
}

const rowName = (name: FacetName, {relatives}: Request): string => (relatives ? `${name} shared` : name);
const costOf = ({files}: IndexedSession): number =>
  sumOf(files, ({file}) => file.size) / LOG_BYTES_PER_MS + MS_PER_SESSION;

/** Facet values: kept in the index under a stamp of all that they depend on, and computed again when it differs. */
export class FacetCache {
  readonly #database: Database;
  readonly #table: FileTable;
  readonly #sessions: SessionList;
  readonly #pool: JobPool;

  constructor(database: Database, table: FileTable, sessions: SessionList, pool: JobPool) {
    this.#database = database;
    this.#table = table;
    this.#sessions = sessions;
    this.#pool = pool;
  }

  /** Each session's own value. `alongside` are computed with it where it is missing, to build the session only once. */
  own<Name extends FacetName>(
    name: Name,
    sessions: readonly IndexedSession[],
    alongside: readonly FacetName[] = [],
  ): Promise<Array<FacetValue<Name>>> {
    return this.#values(
      name,
      sessions.map((session) => ({session})),
      alongside,
    );
  }

  async shares<Name extends FacetName>(
    name: Name,
    sessions: ReadonlyMap<string, IndexedSession>,
    selection: Selection,
    configurationOf: (project: string | undefined) => Promise<Configuration>,
  ): Promise<Array<SessionFacet<Name>>> {
    const isEverything = Object.values(selection).every((value) => value === undefined);
    const selected = isEverything
      ? await this.#everyMember(name, sessions)
      : await this.#members(sessions, selection, []);
    const projects = usesConfiguration(name) ? [...new Set(selected.map(({project}) => project))] : [];
    const configurations = new Map(
      await Promise.all(projects.map(async (project) => [project, await configurationOf(project)] as const)),
    );
    const {since, until} = selection;
    const requests = selected.map(({id, project, relatives, isCut}): Request => ({
      session: sessions.get(id)!,
      relatives: relatives?.map((other) => sessions.get(other)!),
      range: isCut ? {since, until} : undefined,
      configuration: configurations.get(project),
    }));
    const values = await this.#values(name, requests, []);
    return selected.map(({id: sessionId, project}, index) => ({sessionId, project, value: values[index]!}));
  }

  /** The selected sessions, oldest first. */
  async #members(
    sessions: ReadonlyMap<string, IndexedSession>,
    selection: Selection,
    alongside: readonly FacetName[],
  ): Promise<Member[]> {
    const selected = select(await this.own('placement', [...sessions.values()], alongside), selection).sort(
      oldestFirst,
    );
    const relatives = findRelatives(selected.map(({fingerprint}) => fingerprint));
    return selected.map(({id, project, startedAt, endedAt}, index) => ({
      id,
      project,
      relatives: relatives.get(index) && [...relatives.get(index)!].map((other) => selected[other]!.id),
      isCut: !isInRange(startedAt, selection) || !isInRange(endedAt, selection) || undefined,
    }));
  }

  async #everyMember(name: FacetName, sessions: ReadonlyMap<string, IndexedSession>): Promise<Member[]> {
    const digest = crc32([...sessions.values()].map(({id, stamp}) => id + stamp).join());
    const {revision} = this.#table;
    const known = this.#table.memo<{digest: number; members: Member[]}>('members');
    if (known?.digest === digest) return known.members;
    const members = await this.#members(sessions, {}, usesConfiguration(name) ? [] : [name]);
    this.#table.keepMemo('members', {digest, members}, revision);
    return members;
  }

  async #values<Name extends FacetName>(
    name: Name,
    requests: readonly Request[],
    alongside: readonly FacetName[],
  ): Promise<Array<FacetValue<Name>>> {
    const stored = [false, true].flatMap((isShared) => {
      const wanted = requests.filter(({relatives, range}) => !range && isShared === (relatives !== undefined));
      return this.#database.list<Stored>(
        `'[' || json_quote(session) || ',"' || stamp || '",' || facets.value || ']'`,
        'json_each(?) AS wanted CROSS JOIN facets ON session = wanted.value AND name = ?',
        // In the table's order, so that each page is read once.
        JSON.stringify(wanted.map(({session}) => session.id).sort()),
        wanted[0] ? rowName(name, wanted[0]) : name,
      );
    });
    const known = new Map(stored.map((row) => [row[0], row]));
    const missing: number[] = [];
    const values = requests.map((request, index) => {
      const [, stamp, value] = known.get(request.session.id) ?? [];
      if (stamp !== stampOf(request)) missing.push(index);
      return value;
    });
    const names = [name, ...alongside];
    const unkept: Computed[] = [];
    let keptAt = Date.now();
    await this.#pool.run({
      items: missing,
      costOf: (index) => sumOf([requests[index]!.session, ...(requests[index]!.relatives ?? [])], costOf),
      run: async (indexes, on) => {
        const batch = indexes.map((index) => requests[index]!);
        const packed = new Map<IndexedSession, PackedSession>();
        const pack = (session: IndexedSession): PackedSession => getOrAdd(packed, session, () => this.#pack(session));
        const results = await on.computeFacets(
          batch.map(({session, relatives = [], range = {}, configuration}) => ({
            names,
            session: pack(session),
            relatives: relatives.map(pack),
            range,
            configuration,
          })),
        );
        unkept.push(...batch.map((request, position): Computed => [request, results[position]!]));
        if (Date.now() - keptAt > KEEP_INTERVAL_MS) {
          this.#keep(names, unkept.splice(0));
          keptAt = Date.now();
        }
        for (const [position, index] of indexes.entries()) values[index] = JSON.parse(results[position]![0]!);
      },
    });
    if (unkept.length > 0) this.#keep(names, unkept);
    configurationHashes.clear();
    return values as Array<FacetValue<Name>>;
  }

  #pack({id, files}: IndexedSession): PackedSession {
    return {
      id,
      parts: files.map(({file, stored}) => ({
        file,
        outlines: this.#table.layer === 'usage' ? undefined : this.#table.outlinesOf(stored, id),
      })),
    };
  }

  #keep(names: readonly FacetName[], computed: readonly Computed[]): void {
    this.#database.transaction(() => {
      this.#table.refresh();
      const current = this.#sessions.byId();
      // A session that was deleted meanwhile must not leave its text behind.
      const lasting = computed
        .filter(([{session, range}]) => !range && current.get(session.id)?.stamp === session.stamp)
        .sort(([a], [b]) => (a.session.id < b.session.id ? -1 : 1));
      for (const [position, name] of names.entries()) {
        for (const [request, values] of lasting) {
          const row = [rowName(name, request), request.session.id, stampOf(request), values[position]!];
          this.#database.run('INSERT OR REPLACE INTO facets VALUES (?, ?, ?, ?)', ...row);
        }
      }
    });
  }
}
