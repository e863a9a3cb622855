import {earliestFirst} from '../base/collections.js';
import {entriesOfKind, lineKey, type Entry} from '../formats/entry.js';
import {isToolEvent} from '../formats/hooks/hook-events.js';
import {withoutEmbeddedText} from './agent-entries.js';
import {withEvents, withInsertedByTime} from './event-rows.js';
import {type HookRun} from './hooks/hook-run.js';
import {rowsOfKind, type Row} from './model.js';
import {hookRow, transcriptRows} from './transcript-rows.js';

export type DraftThread = {readonly id: string; readonly entries: readonly Entry[]; readonly rows: readonly Row[]};

type Calls = Map<string, Row<'tool'>>;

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

/** The rows of each thread, by subagent id. The main thread comes first, under `undefined`. */
export function buildThreads(
  entries: readonly Entry[],
  runs: readonly HookRun[],
): Map<string | undefined, DraftThread> {
  const calls: Calls = new Map();
  const unplaced = Map.groupBy(
    runs.filter((run) => !run.isPlacedByTime),
    ({sources}) => lineKey(sources[0]),
  );
  const runsOpenedBy = (trace: Entry<'trace'>): HookRun[] => unplaced.get(lineKey(trace))?.splice(0) ?? [];
  const placedByTime = Map.groupBy(
    runs.filter((run) => run.isPlacedByTime),
    ({agent}) => agent,
  );
  const byAgent = Map.groupBy(entries, ({agent}) => agent);
  // The main thread goes first: a forked subagent's file can repeat its parent's calls.
  const ids = [undefined, ...[...byAgent.keys()].filter((id) => id !== undefined)];
  const drafts = ids.map((id) => {
    const own = withoutEmbeddedText(byAgent.get(id) ?? []);
    return {id, own, rows: transcriptRows(own, calls, runsOpenedBy)};
  });
  // Older logs do not say which agent made a call: their events may be about any thread's.
  const namesAgents = entries.some((entry) => entry.kind === 'event' && entry.agent && isToolEvent(entry.event));
  const threads = drafts.map(({id, own, rows}): [string | undefined, DraftThread] => {
    const events = entriesOfKind(own, 'event');
    const isForAll = id === undefined && events.length > 0 && ids.length > 1 && !namesAgents;
    const candidates = isForAll ? [...calls.values()].sort(earliestFirst) : rowsOfKind(rows, 'tool');
    const joined = withEvents(rows, events, {byId: calls, candidates});
    const all = withInsertedByTime(joined, (placedByTime.get(id) ?? []).map(hookRow));
    return [id, {id: id ?? '', entries: own, rows: nestHookRows(all, calls)}];
  });
  return new Map(threads);
}
