import {earliestFirst, groupBy, spanOf} from '../base/collections.js';
import {type LogFile} from '../formats/discover.js';
import {entriesOfKind, type Entry, type Source} from '../formats/entry.js';
import {isToolEvent} from '../formats/hooks/hook-events.js';
import {withoutCopies} from './copies.js';
import {episodeNotices, episodeProject} from './episode-rows.js';
import {withEvents, withInsertedByTime} from './event-rows.js';
import {type HookRun} from './hooks/hook-run.js';
import {mergeHookRuns} from './hooks/hook-runs.js';
import {rowsOfKind, type Row, type Session, type Subagent} from './model.js';
import {linkSubagents, withInlineAgents, type AgentThread} from './subagents.js';
import {titleOf} from './title.js';
import {hookRow, newRow, transcriptRows} from './transcript-rows.js';
import {usageOf} from './usage.js';

/** One file's entries for one session. */
export type SessionPart = {
  readonly file: Pick<LogFile, 'path' | 'workflowId' | 'configFolder'>;
  readonly entries: readonly Entry[];
};

type Calls = Map<string, Row<'tool'>>;

const placeOf = ({file, offset}: Source): string => `${offset} ${file}`;

/** A subagent's own file holds all that its embedded copies do, except what was written after the file was copied. */
function withoutEmbeddedText(entries: Entry[]): Entry[] {
  if (!entries.some(({uuid, placement}) => uuid && !placement)) return entries;
  return entries.filter(({placement, kind}) => placement !== 'embedded' || ['call', 'result', 'agent'].includes(kind));
}

/** Moves the runs of tool events under their calls, and those of a prompt under it. */
function nestHookRows(rows: readonly Row[], calls: Calls): Row[] {
  let prompt: Row | undefined;
  return rows.filter((row) => {
    if (row.kind === 'prompt') prompt = row;
    else if (row.kind === 'reply' || row.kind === 'tool' || row.kind === 'thinking') prompt = undefined;
    if (row.kind !== 'hook') return true;
    const isOfPrompt = row.run.event === 'UserPromptSubmit' && row.run.outcome !== 'blocked';
    const parent = calls.get(row.run.firing) ?? (isOfPrompt ? prompt : undefined);
    parent?.children.push(row);
    return !parent;
  });
}

function numberTurns(rows: readonly Row[]): void {
  let turn = 0;
  const stage = (row: Row<'hook' | 'event'>): number =>
    Number((row.kind === 'hook' ? row.run.event : row.event.event).startsWith('Post'));
  for (const row of rows) {
    if (row.kind === 'prompt') turn++;
    row.turn = turn;
    for (const child of row.children) child.turn = turn;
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

function buildThreads(entries: readonly Entry[], runs: readonly HookRun[]): Map<string | undefined, AgentThread> {
  const calls: Calls = new Map();
  const unplaced = groupBy(runs, ({sources}) => placeOf(sources[0]));
  const runsOpenedBy = (trace: Entry<'trace'>): HookRun[] => {
    const opened = trace.form === 'invocation' ? undefined : unplaced.get(placeOf(trace));
    return opened?.splice(0) ?? [];
  };
  const selfReported = groupBy(
    runs.filter(({isSelfReported}) => isSelfReported),
    ({agent}) => agent,
  );
  const byAgent = groupBy(entries, ({agent}) => agent);
  // The main thread goes first: a forked subagent's file can repeat its parent's calls.
  const ids = [undefined, ...[...byAgent.keys()].filter((id) => id !== undefined)];
  const drafts = ids.map((id) => {
    const own = withoutEmbeddedText(byAgent.get(id) ?? []);
    return {id, own, rows: transcriptRows(own, calls, runsOpenedBy)};
  });
  // Older logs do not say which agent made a call: their events may be about any thread's.
  const namesAgents = entries.some((entry) => entry.kind === 'event' && entry.agent && isToolEvent(entry.event));
  const threads = drafts.map(({id, own, rows}): [string | undefined, AgentThread] => {
    const events = entriesOfKind(own, 'event');
    const isForAll = id === undefined && events.length > 0 && ids.length > 1 && !namesAgents;
    const candidates = isForAll ? [...calls.values()].sort(earliestFirst) : rowsOfKind(rows, 'tool');
    const joined = withEvents(rows, events, {byId: calls, candidates});
    const all = withInsertedByTime(joined, (selfReported.get(id) ?? []).map(hookRow));
    return [id, {id: id ?? '', entries: own, rows: nestHookRows(all, calls)}];
  });
  return new Map(threads);
}

/** Merges everything that has one session id. Pure: the entries are not changed, so it can be run again as they grow. */
export function buildSession(id: string, parts: readonly SessionPart[]): Session {
  const entries = withInlineAgents(withoutCopies(parts.map((part) => part.entries))).filter(
    ({kind}) => kind !== 'spill',
  );
  const hookRuns = mergeHookRuns(entriesOfKind(entries, 'trace'));
  const threads = buildThreads(entries, hookRuns);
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
  const linked = linkSubagents(main.rows, agentThreads, workflows);

  const called = new Set(
    [...threads.values()].flatMap(({rows}) => rows.flatMap((row) => (row.kind === 'tool' ? row.call.agentIds : []))),
  );
  const uncalled = groupBy(
    linked.filter((agent) => !called.has(agent.id)),
    ({parentId}) => parentId,
  );
  const finishedRows = (agentId: string | undefined, added: Row[] = []): Row[] => {
    const standIns = (uncalled.get(agentId) ?? []).map((agent) => standInRow(agent, threads.get(agent.id)!.entries));
    const rows = withInsertedByTime([...threads.get(agentId)!.rows], standIns.concat(added));
    numberTurns(rows);
    return rows;
  };
  const episodeLines = entriesOfKind(entries, 'episode');
  const rows = finishedRows(undefined, main.rows.some(({kind}) => kind === 'prompt') ? [] : episodeRows(episodeLines));
  const subagents = linked.map((agent) => ({...agent, rows: finishedRows(agent.id)}));

  const contexts = entriesOfKind(main.entries, 'context');
  const context = contexts[0] ?? entriesOfKind(entries, 'context')[0];
  const project =
    contexts.findLast(({isRelocation}) => isRelocation)?.cwd ?? context?.cwd ?? episodeProject(episodeLines);
  return {
    id,
    title: titleOf(main.entries, rows, subagents),
    client: context?.client ?? 'claude-code',
    entrypoint: context?.entrypoint,
    project,
    repository: project,
    branch: contexts.toSorted((a, b) => a.line - b.line).findLast(({branch}) => branch)?.branch,
    version: context?.version,
    teammate: context?.teammate,
    ...spanOf(entries.map(({at}) => at)),
    files: parts.map(({file}) => file.path),
    configFolder: parts.find(({file}) => file.configFolder)?.file.configFolder,
    hasTranscript: main.entries.some(({uuid}) => uuid !== undefined),
    main: {rows},
    subagents,
    hookRuns,
    usage: usageOf(entriesOfKind(entries, 'usage')),
    events: entriesOfKind(entries, 'event'),
    episodeLines,
    listedSkills: [...new Set(entriesOfKind(entries, 'skills').flatMap(({names}) => names))],
    unread: entriesOfKind(entries, 'unread'),
  };
}
