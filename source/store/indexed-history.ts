import {newestFirst, select, type Selection} from '../analysis/selection.js';
import {sumOf} from '../base/collections.js';
import {InputError, type Problem} from '../base/input-error.js';
import {discover, type LogFile} from '../formats/discover.js';
import {type Session} from '../session/model.js';
import {type Depth, type Hit, type SearchableHistory, type SearchOptions, type Sources} from './explorer.js';
import {purge} from './forgetting.js';
import {JobPool} from './job-pool.js';
import {type Layer} from './layer.js';
import {LogIndex} from './log-index.js';
import {RecoveringIndex} from './recovery.js';

export type IndexedHistory = SearchableHistory & {
  /** Does the indexing that answers did not wait for, and returns what went wrong with that. */
  close(): Promise<Problem[]>;
};

/** With less than this to outline, all of it is read whatever the question. */
const FAR_BEHIND_BYTES = 16 * 2 ** 20;
/** With more than this, and this share of the logs, still to index, a search is answered first by sifting them. */
const WORTH_SIFTING = {bytes: 64 * 2 ** 20, share: 3 / 4};
/** How much it then indexes. With the sifting, that takes about as long as the rest takes the next search. */
const SHARE_AFTER_SIFTING = 1 / 3;

async function readWhole(id: string, files: readonly LogFile[]): Promise<Session> {
  const [{readParts}, {buildSession}] = await Promise.all([
    import('../session/load-sessions.js'),
    import('../session/build-session.js'),
  ]);
  const problems: Problem[] = [];
  const parts = readParts(files, problems).get(id);
  if (!parts)
    throw new InputError(problems[0] ? `${problems[0].file}: ${problems[0].message}` : `session ${id} is gone`);
  return buildSession(id, parts);
}

/** The logs as they are now, through the index, on the caller's thread. A bad path is an `InputError`. */
export function openIndexedHistory(
  sources: Sources,
  depth: Depth = 'full',
  onProgress?: (share: number) => void,
): IndexedHistory {
  const logs = discover(sources.paths);
  const pool = new JobPool(false, onProgress);
  const level = new Set<Layer>();
  const logFiles = logs.files.filter(({role}) => role === 'log');
  const logBytes = sumOf(logFiles, ({size}) => size);
  let sifted: Layer | undefined;

  function isLevel(layer: Layer): boolean {
    if (!level.has(layer) && layer.sessions.resume(logs)) level.add(layer);
    return level.has(layer);
  }

  async function levelled(layer: Layer): Promise<Layer> {
    if (!isLevel(layer)) await layer.sessions.level(logs);
    level.add(layer);
    return layer;
  }

  async function readOnly(layer: Layer, files: LogFile[]): Promise<Layer> {
    layer.indexer.scan({...logs, files});
    await layer.indexer.readAll();
    return layer;
  }

  const index = new RecoveringIndex(async (database) => {
    const opened = new LogIndex(database, pool, sources);
    level.clear();
    opened.prepareOutlines = async (sessions) => {
      if (isLevel(opened.outline)) return;
      await readOnly(opened.outline, [...new Set(sessions.flatMap((session) => session.files.map(({file}) => file)))]);
    };
    return opened;
  });

  // One question at a time, so that no two build the same layer.
  let previous: Promise<unknown> = Promise.resolve();
  function ask<Result>(work: (opened: LogIndex) => Promise<Result>): Promise<Result> {
    const answer = previous.then(() =>
      index.use(async (opened) => {
        const result = await work(opened);
        purge(opened.database);
        return result;
      }),
    );
    previous = answer.catch(() => {});
    return answer;
  }

  function unreadBytes({table, indexer}: Layer): number {
    table.forgetDeleted(logs.files);
    return indexer.bytesBehind(logFiles);
  }

  const isFarBehind = (layer: Layer): boolean => unreadBytes(layer) > FAR_BEHIND_BYTES;

  /** A question about one session does not wait for all the others to be read. */
  async function outlinesFor({outline}: LogIndex, session: string | undefined): Promise<Layer> {
    if (session === undefined || isLevel(outline) || !isFarBehind(outline)) return levelled(outline);
    return readOnly(
      outline,
      logs.files.filter(({sessionId}) => sessionId?.startsWith(session) ?? true),
    );
  }

  async function figuresLayer(opened: LogIndex, {session}: Selection = {}): Promise<Layer> {
    const {outline, usage} = opened;
    if (depth === 'full' || session !== undefined || isLevel(outline)) return outlinesFor(opened, session);
    if (isLevel(usage)) return usage;
    if (!isFarBehind(outline)) return levelled(outline);
    if (usage.table.revision === 0) await pool.prepareForFacets();
    return levelled(usage);
  }

  async function search(opened: LogIndex, query: string, options: SearchOptions = {}): Promise<Hit[]> {
    const worthSifting = Math.max(WORTH_SIFTING.bytes, logBytes * WORTH_SIFTING.share);
    if (!isLevel(opened.terms) && unreadBytes(opened.terms) > worthSifting) {
      const {searchBySifting} = await import('./search/sifted-search.js');
      const answer = await searchBySifting({logs, pool, sources, index: opened}, query, options);
      sifted = answer?.layer;
      if (answer) return answer.hits;
    }
    await levelled(opened.terms);
    return opened.search(query, options);
  }

  async function indexNewest({terms: {indexer}}: LogIndex): Promise<void> {
    // An index that cannot be kept would help no later search.
    if (index.problems.length > 0) return;
    indexer.scan(logs);
    await indexer.readSome(logBytes * SHARE_AFTER_SIFTING);
  }

  return {
    sessions: (selection = {}) =>
      ask(async (opened) => {
        const sessions = (await outlinesFor(opened, selection.session)).sessions.byId();
        return select(await opened.summaries([...sessions.values()]), selection).sort(newestFirst);
      }),
    facet: (name, selection) =>
      ask(async (opened) => opened.facet(name, selection, await figuresLayer(opened, selection))),
    search: (query, options) => ask((opened) => search(opened, query, options)),
    configuration: (project) => index.use((opened) => opened.configuration(project)),
    problems: () =>
      index.use(({settingsProblems, outline}) => [
        ...index.problems,
        ...(sifted ?? [...level][0] ?? outline).indexer.problems,
        ...settingsProblems.values(),
      ]),
    async session(wanted) {
      const {id, files} = await ask(async (opened) => {
        await outlinesFor(opened, wanted);
        return opened.find(wanted);
      });
      return readWhole(
        id,
        files.map(({file}) => file),
      );
    },
    async close() {
      const known = index.problems.length;
      if (sifted) await ask(indexNewest);
      await index.use(({database}) => database.settle());
      return index.problems.slice(known);
    },
  };
}
