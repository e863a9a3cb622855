import {spanOf} from '../base/collections.js';
import {entriesOfKind, type Client, type Entry, type EntryKind} from '../formats/entry.js';
import {formatOf} from '../formats/formats.js';
import {type LogFile} from '../formats/log-file.js';
import {withAgentIds, withInlineAgents} from './agent-entries.js';
import {withoutCopies} from './copies.js';
import {episodeNotices, episodeProject} from './episode-rows.js';
import {withInsertedByTime} from './event-rows.js';
import {hookRunsOf} from './hooks/session-runs.js';
import {missingSubagents} from './missing-subagents.js';
import {agentIdsOf, childrenOf, type Row, type Session, type Subagent} from './model.js';
import {sessionUsage} from './session-usage.js';
import {linkSubagents} from './subagents.js';
import {buildThreads, type DraftThread} from './threads.js';
import {titleOf} from './title.js';
import {newRow} from './transcript-rows.js';

/** One file's entries for one session. */
export type SessionPart = {
  readonly file: Pick<LogFile, 'path' | 'workflowId' | 'configFolder'>;
  readonly entries: readonly Entry[];
};

function numberTurns(rows: readonly Row[]): void {
  let turn = 0;
  const stage = (row: Row<'hook' | 'event'>): number =>
    Number((row.kind === 'hook' ? row.run.event : row.event.event).startsWith('Post'));
  for (const row of rows) {
    if (row.kind === 'prompt') turn++;
    row.turn = turn;
    for (const child of childrenOf(row)) child.turn = turn;
    if (row.children.length > 1) row.children.sort((a, b) => stage(a) - stage(b));
  }
}

/** A row that leads to a subagent whose call is unknown, so that it can still be reached. */
function standInRow(agent: Subagent, entries: readonly Entry[]): Row {
  const first = entries.find(({at}) => at !== undefined) ?? entries[0]!;
  return newRow('notice', {...first, uuid: undefined}, {topic: 'agent', text: agent.task, agentId: agent.id});
}

/** Episodes are rows only where no transcript tells of the turns. */
const episodeRows = (lines: ReadonlyArray<Entry<'episode'>>): Row[] =>
  episodeNotices(lines).map(({line, text}) => newRow('notice', line, {topic: 'episode', text}));

/** Links the subagents, gives each a row that leads to it, and numbers the turns. */
function finishThreads(
  threads: ReadonlyMap<string | undefined, DraftThread>,
  parts: readonly SessionPart[],
  client: Client,
): Pick<Session, 'main' | 'subagents'> {
  const main = threads.get(undefined)!;
  const agentThreads = [...threads.values()]
    .slice(1)
    .map((thread) => ({thread, at: thread.entries.find(({at}) => at !== undefined)?.at ?? 0}))
    .sort((a, b) => a.at - b.at || (a.thread.id < b.thread.id ? -1 : 1))
    .map(({thread}) => thread);
  const workflows = new Map(
    parts.flatMap(({file, entries: [first]}) =>
      file.workflowId && first?.agent ? [[first.agent, file.workflowId]] : [],
    ),
  );
  const linked = linkSubagents(main.rows, agentThreads, workflows, formatOf(client).conventions);

  const missing = missingSubagents([{rows: main.rows}, ...linked], linked);

  const called = new Set([...threads.values()].flatMap(({rows}) => rows.flatMap(agentIdsOf)));
  const uncalled = Map.groupBy(
    linked.filter((agent) => !called.has(agent.id)),
    ({parentId}) => parentId,
  );
  const finishedRows = (agentId: string | undefined, added: Row[] = []): Row[] => {
    const standIns = (uncalled.get(agentId) ?? []).map((agent) => standInRow(agent, threads.get(agent.id)!.entries));
    const rows = withInsertedByTime([...threads.get(agentId)!.rows], standIns.concat(added));
    numberTurns(rows);
    return rows;
  };
  const hasPrompts = main.rows.some(({kind}) => kind === 'prompt');
  return {
    main: {rows: finishedRows(undefined, hasPrompts ? [] : episodeRows(entriesOfKind(main.entries, 'episode')))},
    subagents: [...linked.map((agent) => ({...agent, rows: finishedRows(agent.id)})), ...missing],
  };
}

function exitsOf(mainEntries: readonly Entry[]): Array<Entry<'exit'>> {
  const exits: Array<Entry<'exit'>> = [];
  let before = 0;
  for (const entry of mainEntries) {
    if (entry.kind === 'exit') exits.push(entry);
    else if (entry.kind === 'notice' && entry.cancelsExit) exits.length = before;
    else if (entry.uuid) before = exits.length;
  }
  return exits;
}

/** A resumed session goes on after its exit record, and a stale copy of it ends at one. */
function endsWithExit(mainEntries: readonly Entry[], exits: readonly Entry[]): boolean {
  const last = mainEntries.findLast(({kind}) => ['prompt', 'reply', 'call', 'result'].includes(kind));
  return exits.some(({file, line}) => !last || (file === last.file && line > last.line));
}

/** Merges everything that has one session id. Pure: the entries are not changed, so it can be run again as they grow. */
export function buildSession(id: string, parts: readonly SessionPart[]): Session {
  const files = withAgentIds(parts.map((part) => part.entries));
  const entries = withInlineAgents(withoutCopies(files)).filter(({kind}) => kind !== 'spill');
  const hookRuns = hookRunsOf(entries);
  const threads = buildThreads(entries, hookRuns);
  const mainEntries = threads.get(undefined)!.entries;
  const byKind = Map.groupBy(entries, ({kind}) => kind);
  const all = <Kind extends EntryKind>(kind: Kind): Array<Entry<Kind>> => entriesOfKind(byKind.get(kind) ?? [], kind);
  const own = <Kind extends EntryKind>(kind: Kind): Array<Entry<Kind>> =>
    all(kind).filter(({agent}) => agent === undefined);
  const episodeLines = all('episode');

  const contexts = own('context');
  const context =
    contexts.find(({isRelocation, isStreamed}) => !isRelocation && !isStreamed) ?? contexts[0] ?? all('context')[0];
  const project =
    contexts.findLast(({isRelocation}) => isRelocation)?.cwd ??
    context?.cwd ??
    contexts.find(({cwd}) => cwd)?.cwd ??
    episodeProject(episodeLines);
  const client = context?.client ?? 'claude-code';
  const {main, subagents} = finishThreads(threads, parts, client);
  const exits = exitsOf(mainEntries);
  return {
    id,
    title: titleOf(id, mainEntries, main.rows, subagents),
    client,
    entrypoint: context?.entrypoint,
    project,
    branch: contexts.findLast(({branch}) => branch)?.branch,
    version: context?.version,
    teammate: context?.teammate,
    forkOf: context?.forkOf,
    ...spanOf(entries.map(({kind, at}) => (kind === 'handlers' ? undefined : at))),
    files: parts.map(({file}) => file.path),
    configFolder: parts.find(({file}) => file.configFolder)?.file.configFolder,
    hasTranscript: mainEntries.some(({uuid}) => uuid !== undefined),
    provider: own('route').at(-1)?.provider,
    hasExited: endsWithExit(mainEntries, exits),
    exits,
    handlerNotes: all('handlers'),
    main,
    subagents,
    hookRuns,
    ...sessionUsage(id, entries),
    events: all('event'),
    episodeLines,
    listedSkills: [...new Set(all('skills').flatMap(({names}) => names))],
    unread: all('unread'),
  };
}
