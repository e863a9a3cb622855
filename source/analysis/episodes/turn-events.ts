import {sumOf} from '../../base/collections.js';
import {changesOf, type Action} from '../../formats/action.js';
import {type Entry} from '../../formats/entry.js';
import {isRecorderScript} from '../../session/hooks/script-name.js';
import {rowsOfKind, type Row} from '../../session/model.js';
import {type Firing, type HookUse} from '../hooks/hook-uses.js';
import {usedSkills} from '../skills/activations.js';
import {allRowsOf, isInterrupt, isModelWork, type PromptedTurn} from '../turns.js';
import {REJECTED, tally, type Counts, type EpisodeEvent} from './episode.js';
import {anywhere, keywordTest, spaced, wordsOf} from './keywords.js';

export const hasFailed = ({run}: Pick<HookUse, 'run'>): boolean =>
  run?.outcome === 'error' || run?.outcome === 'timeout';

export const pathsOf = (action: Action): string[] =>
  action.kind === 'read' ? [action.path] : changesOf(action).map(({path}) => path);

const isRecorderUse = ({script}: HookUse): boolean => isRecorderScript(script);

/** The recorder runs on every event, and would crowd out the hooks that a retrospective is about. */
function withoutRecorder(firings: readonly Firing[]): readonly Firing[] {
  if (!firings.some(({uses}) => uses.some(isRecorderUse))) return firings;
  return firings
    .map((firing) => ({...firing, uses: firing.uses.filter((use) => !isRecorderUse(use))}))
    .filter(({uses, unnamed}) => uses.length + unnamed.length > 0);
}

function hookEvent(firings: readonly Firing[]): EpisodeEvent {
  const uses: HookUse[] = [];
  for (const firing of firings) uses.push(...firing.uses);
  const scripts = (passes: (use: HookUse) => boolean): Counts => tally(uses.filter(passes).map(({script}) => script));
  const unnamedErrors = sumOf(firings, ({unnamed}) => sumOf(unnamed, (run) => Number(hasFailed({run}))));
  return {
    kind: 'hook_fired',
    counts: tally(firings.map(({name}) => name)),
    scripts: scripts(() => true),
    scripts_inferred: scripts(({run}) => !run),
    scripts_blocked: scripts(({run}) => run?.outcome === 'blocked'),
    scripts_failed: scripts(hasFailed),
    errors: uses.filter(hasFailed).length + unnamedErrors,
  };
}

// Several times the summary's length, so that the masker sees the whole of any secret that starts inside the summary.
const EXCERPT_CHARACTERS = 1000;

/** The start of an error, not masked yet: `finishEpisode` masks it and then cuts it to a summary. */
export function errorExcerpt({text, isRejected}: Entry<'result'>, {kind}: Action): string {
  // A rejection quotes what the user typed, and episodes never hold that.
  if (isRejected) return kind === 'question' ? 'The user did not answer' : REJECTED;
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
    if (result?.isError) events.push({kind: 'error', tool, summary: errorExcerpt(result, call.action)});
    if (result) last = {tool, result};
  }
  return events;
}

const saysStuck = keywordTest(
  anywhere(`cannot, cant, could not, couldnt, unable, not able, blocked, denied, permission, still fail*, still broken,
    keeps failing, ^failed, it failed, command failed, need you to, youll need to, не удалось, не могу, не получилось`),
);

/**
 * The error that the turn ended on. A last call that fails, such as a search with no match, is not one when the agent
 * goes on to reply and does not say that it is stuck.
 */
function unrecoveredError({rows}: PromptedTurn): EpisodeEvent | false {
  const last = rows.findLast((row) => isModelWork(row) || (row.kind === 'notice' && row.topic === 'error'));
  if (last?.kind === 'notice') return !last.isRetried && {kind: 'unrecovered_error', tool: 'model'};
  const {name, result} = rowsOfKind(rows, 'tool').at(-1)?.call ?? {};
  if (!name || !result?.isError || result.isRejected) return false;
  const isStuck = last?.kind !== 'reply' || saysStuck(spaced(wordsOf(last.text.slice(0, 500))));
  return isStuck && {kind: 'unrecovered_error', tool: name};
}

/** Errors and interrupts are the main thread's: a subagent's are its own to recover from. */
export function eventsOf(turn: PromptedTurn, firings: readonly Firing[], next?: PromptedTurn): EpisodeEvent[] {
  const rows = allRowsOf(turn);
  const tools = rowsOfKind(rows, 'tool').map(({call}) => call.name);
  const lines = rowsOfKind(rows, 'notice').filter(({topic}) => topic === 'unread').length;
  const ownFirings = withoutRecorder(firings);
  const events: Array<EpisodeEvent | false> = [
    ...usedSkills(rows).map((used) => ({kind: 'skill_invoked', ...used}) as const),
    tools.length > 0 && {kind: 'tool_summary', counts: tally(tools)},
    ...turn.agents
      .filter(({isInternal}) => !isInternal)
      .map(({type}) => ({kind: 'subagent_invoked', subagent_type: type}) as const),
    ownFirings.length > 0 && hookEvent(ownFirings),
    ...failureEvents(rowsOfKind(turn.rows, 'tool')),
    // A prompt typed in mid-turn ends the turn before the agent has had its chance to recover.
    !next?.prompt.isQueued && unrecoveredError(turn),
    turn.rows.some(isInterrupt) && {kind: 'interrupt'},
    lines > 0 && {kind: 'parse_gap', lines},
  ];
  return events.filter((event) => event !== false);
}
