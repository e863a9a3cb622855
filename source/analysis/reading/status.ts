import {sumOf} from '../../base/collections.js';
import {memoised} from '../../base/memo.js';
import {formatDuration, plural} from '../../base/text/format.js';
import {aside, phrase, spaced, type Phrase} from '../../base/text/phrase.js';
import {type Row, type Session, type ToolCall} from '../../session/model.js';
import {callCountOf, subagentsOf} from './links.js';

const MOST_COUNTED_CHARACTERS = 100_000;
const NO_RESULT = phrase('no result', 'warning');

/** A shorter wait is the client's own work, and not worth a word. */
const NOTABLE_WAIT_MS = 2000;

/** How much a search found. */
const findingsOf = memoised(({action, result}: ToolCall): string | undefined => {
  if (action.kind !== 'search' || !result || result.spillPath || result.text.length > MOST_COUNTED_CHARACTERS)
    return undefined;
  if (/^No (?:files|matches) found/.test(result.text)) return 'none';
  const stated = /^Found (\d+ files?)/.exec(result.text)?.[1];
  const lines = result.text.split('\n').filter((line) => line && !/^(?:--$|\(Results are|\[Showing)/.test(line));
  if (action.lists === 'files') return plural(lines.length, 'file');
  return stated ?? (action.lists === 'lines' ? plural(lines.length, 'line') : undefined);
});

function callEnding(call: ToolCall, unfinished: Phrase): Phrase {
  const {action, result} = call;
  if (!result) return unfinished;
  const refusal = result.isRejected ? 'rejected' : result.refusal;
  if (result.isError) return phrase(`✗ ${refusal ?? (result.exitCode ? `exit ${result.exitCode}` : '')}`, 'bad');
  const isBackground = result.isReceipt || ('isBackground' in action && action.isBackground);
  return aside(isBackground ? 'background' : findingsOf(call));
}

/** How long a call waited to start, which is mostly for the user's permission. */
export function waitOf({at, call: {startedAt}}: Row<'tool'>): number | undefined {
  return at === undefined || startedAt === undefined ? undefined : Math.max(0, startedAt - at);
}

function subagentPhrase(row: Row, session: Session): Phrase {
  const agents = subagentsOf(row, session);
  if (agents.length === 0) return phrase('');
  if (agents.every(({evidence}) => evidence === 'none')) return aside('▸ no log');
  const several = agents.length > 1 ? `${agents.length} agents, ` : '';
  return phrase(`▸ ${several}${plural(sumOf(agents, callCountOf), 'call')}`, 'agent');
}

function endingOf(row: Row, unfinished: Phrase): Phrase[] {
  switch (row.kind) {
    case 'tool': {
      const ending = callEnding(row.call, unfinished);
      // The time to a background task's receipt says nothing of the task.
      const took = aside(ending.text !== 'background' && formatDuration(row.call.durationMs || undefined));
      const waitMs = waitOf(row) ?? 0;
      return [ending, aside(waitMs >= NOTABLE_WAIT_MS && `waited ${formatDuration(waitMs)}${took.text && ','}`), took];
    }
    case 'hook': {
      const {outcome, exitCode, durationMs} = row.run;
      const hasFailed = outcome === 'blocked' || outcome === 'error' || outcome === 'timeout';
      return [phrase(hasFailed && `✗ ${exitCode ? `exit ${exitCode}` : ''}`, 'bad'), aside(formatDuration(durationMs))];
    }
    case 'notice':
      return [phrase(row.status, row.status === 'failed' ? 'bad' : 'muted')];
    default:
      return [];
  }
}

/** How a row's work ended, how long it took, and what lies under it. `unfinished` stands for a call's missing result. */
export const statusOf = (row: Row, session: Session, unfinished = NO_RESULT): Phrase[] =>
  spaced([subagentPhrase(row, session), ...endingOf(row, unfinished)]);
