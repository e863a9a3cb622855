import {getOrAdd} from '../base/collections.js';
import {type Discovery, type LogFile} from '../formats/discover.js';
import {type FileTable, type StoredFile} from './file-table.js';
import {type Found, type Indexer} from './indexer.js';
import {digestOf, stillHolds, type Roster} from './roster.js';

/** A session's files that the index holds. */
export type IndexedSession = {
  readonly id: string;
  readonly files: Array<{readonly file: LogFile; readonly stored: StoredFile}>;
  /** Changes whenever any of them does. */
  stamp: string;
};

/** A session from a roster, whose files are looked up only if they are needed. */
class ListedSession implements IndexedSession {
  constructor(
    readonly id: string,
    readonly stamp: string,
    private readonly filesOf: (id: string) => IndexedSession['files'],
  ) {}

  get files(): IndexedSession['files'] {
    return this.filesOf(this.id);
  }
}

type Grouping = {readonly found: Found; readonly revision: number; readonly byId: ReadonlyMap<string, IndexedSession>};

/** The sessions that one layer's files make up. */
export class SessionList {
  readonly #table: FileTable;
  readonly #indexer: Indexer;
  readonly #paths: readonly string[];
  #listed: Grouping | undefined;
  #grouping: Grouping | undefined;

  constructor(table: FileTable, indexer: Indexer, paths: readonly string[]) {
    this.#table = table;
    this.#indexer = indexer;
    this.#paths = paths;
  }

  byId(): ReadonlyMap<string, IndexedSession> {
    return this.#ifCurrent(this.#listed) ?? this.#grouped();
  }

  /** Takes up the roster of an earlier `level`, if it is of these very logs. */
  resume(logs: Discovery): boolean {
    const roster = this.#table.memo<Roster>('roster');
    if (!roster) return false;
    this.#indexer.assume(logs, roster.projects);
    if (!stillHolds(roster, digestOf(this.#indexer.files, this.#paths))) return false;
    const filesOf = (id: string): IndexedSession['files'] => this.#grouped().get(id)?.files ?? [];
    const byId = new Map(roster.sessions.map(([id, stamp]) => [id, new ListedSession(id, stamp, filesOf)]));
    this.#listed = {found: this.#indexer.found, revision: this.#table.revision, byId};
    return true;
  }

  /** Reads all that has changed, and leaves a roster. */
  async level(logs: Discovery): Promise<void> {
    const [table, indexer] = [this.#table, this.#indexer];
    table.forgetDeleted(logs.files);
    indexer.scan(logs);
    await indexer.readAll();
    if (indexer.problems.length > logs.problems.length) return;
    const otherFiles = table.pathsBesides(indexer.files);
    const roster: Roster = {
      digest: digestOf(indexer.files, this.#paths),
      sessions: [...this.byId().values()].map(({id, stamp}) => [id, stamp]),
      projects: indexer.projects,
      otherFiles,
    };
    if (indexer.isLevel) table.keepMemo('roster', roster, table.revision);
  }

  #ifCurrent(grouping: Grouping | undefined): Grouping['byId'] | undefined {
    const isCurrent = grouping?.found === this.#indexer.found && grouping.revision === this.#table.revision;
    return isCurrent ? grouping.byId : undefined;
  }

  #grouped(): ReadonlyMap<string, IndexedSession> {
    const known = this.#ifCurrent(this.#grouping);
    if (known) return known;
    const {found} = this.#indexer;
    if (found.isAssumed) this.#table.load();
    const byId = new Map<string, IndexedSession>();
    const add = (file: LogFile, startsSessions: boolean): void => {
      const stored = this.#table.get(file.path);
      for (const id of stored ? stored.sessions : []) {
        const session = startsSessions ? getOrAdd(byId, id, () => ({id, files: [], stamp: ''})) : byId.get(id);
        if (!session) continue;
        session.files.push({file, stored: stored!});
        session.stamp += `${stored!.revision},`;
      }
    };
    for (const file of found.logs.files) add(file, true);
    // A project's hook log also tells of sessions outside the paths that were asked for.
    for (const file of found.hookLogs.files) add(file, this.#paths.length === 0);
    this.#grouping = {found, revision: this.#table.revision, byId};
    return byId;
  }
}
