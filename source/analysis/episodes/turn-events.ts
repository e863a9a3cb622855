import {type Entry} from '../../formats/entry.js';
import {rowsOfKind, type Row} from '../../session/model.js';
import {type Firing, type HookUse} from '../hooks/hook-uses.js';
import {activationsIn} from '../skills/activations.js';
import {allRowsOf, isInterrupt, type PromptedTurn} from '../turns.js';
import {REJECTED, tally, type Counts, type EpisodeEvent} from './episode.js';

function hookEvent(firings: readonly Firing[]): EpisodeEvent {
  const uses = firings.flatMap((firing) => firing.uses);
  const scripts = (passes: (use: HookUse) => boolean): Counts => tally(uses.filter(passes).map(({script}) => script));
  const hasFailed = ({run}: Pick<HookUse, 'run'>): boolean => run?.outcome === 'error' || run?.outcome === 'timeout';
  const unnamed = firings.flatMap((firing) => firing.unnamed.map((run) => ({run})));
  return {
    kind: 'hook_fired',
    counts: tally(firings.map(({name}) => name)),
    scripts: scripts(() => true),
    scripts_inferred: scripts(({run}) => !run),
    scripts_blocked: scripts(({run}) => run?.outcome === 'blocked'),
    scripts_failed: scripts(hasFailed),
    errors: [...uses, ...unnamed].filter(hasFailed).length,
  };
}

// Several times the summary's length, so that the masker sees the whole of any secret that starts inside the summary.
const EXCERPT_CHARACTERS = 1000;

/** The start of an error, not masked yet: `finishEpisode` masks it and then cuts it to a summary. */
function errorExcerpt({text, isRejected}: Entry<'result'>): string {
  // A rejection quotes what the user typed, and episodes never hold that.
  if (isRejected) return REJECTED;
  const head = text.slice(0, EXCERPT_CHARACTERS);
  // Half a secret would not be recognised, so a line that the limit cuts is dropped, or a lone line's last word.
  const end = head === text ? head.length : head.includes('\n') ? head.lastIndexOf('\n') : head.lastIndexOf(' ') + 1;
  return head
    .slice(0, end)
    .replace(/<\/?tool_use_error>/g, '')
    .trim();
}

/** Errors, and calls of the tool that had just failed. */
function failureEvents(calls: ReadonlyArray<Row<'tool'>>): EpisodeEvent[] {
  const events: EpisodeEvent[] = [];
  let last: {readonly tool: string; readonly result: Entry<'result'>} | undefined;
  for (const {call, at = Infinity} of calls) {
    const {name: tool, result} = call;
    // A call made before the error came back is a parallel one.
    if (last?.result.isError && last.tool === tool && at >= (last.result.at ?? 0)) events.push({kind: 'retry', tool});
    if (result?.isError) events.push({kind: 'error', tool, summary: errorExcerpt(result)});
    if (result) last = {tool, result};
  }
  return last?.result.isError ? [...events, {kind: 'unrecovered_error', tool: last.tool}] : events;
}

/** Errors and interrupts are the main thread's: a subagent's are its own to recover from. */
export function eventsOf(turn: PromptedTurn, firings: readonly Firing[]): EpisodeEvent[] {
  const rows = allRowsOf(turn);
  const tools = rowsOfKind(rows, 'tool').map(({call}) => call.name);
  const lines = rowsOfKind(rows, 'notice').filter(({topic}) => topic === 'unread').length;
  const events: Array<EpisodeEvent | false> = [
    ...activationsIn(rows)
      .filter(({isFailed}) => !isFailed)
      .map(({skill, source}) => ({kind: 'skill_invoked', skill, source}) as const),
    tools.length > 0 && {kind: 'tool_summary', counts: tally(tools)},
    ...turn.agents
      .filter(({isInternal}) => !isInternal)
      .map(({type}) => ({kind: 'subagent_invoked', subagent_type: type}) as const),
    firings.length > 0 && hookEvent(firings),
    ...failureEvents(rowsOfKind(turn.rows, 'tool')),
    turn.rows.some(isInterrupt) && {kind: 'interrupt'},
    lines > 0 && {kind: 'parse_gap', lines},
  ];
  return events.filter((event) => event !== false);
}
