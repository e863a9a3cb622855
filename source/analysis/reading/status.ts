import {sumOf} from '../../base/collections.js';
import {memoised} from '../../base/memo.js';
import {formatDuration, plural} from '../../base/text/format.js';
import {aside, phrase, spaced, type Phrase} from '../../base/text/phrase.js';
import {type Row, type Session, type ToolCall} from '../../session/model.js';
import {callCountOf, subagentsOf} from './links.js';

const MOST_COUNTED_CHARACTERS = 100_000;
const NO_RESULT = phrase('no result', 'warning');

/** Claude Code records a shell's exit code only when it is not 0, as the first line of the result. */
export const exitCodeOf = ({result}: ToolCall): string | undefined =>
  result?.isError ? /^(?:Error: )?Exit code (-?\d+)/.exec(result.text.slice(0, 40))?.[1] : undefined;

/** How much a search found. */
const findingsOf = memoised(({name, input, result}: ToolCall): string | undefined => {
  if (!result || result.spillPath || result.text.length > MOST_COUNTED_CHARACTERS) return undefined;
  if (/^No (?:files|matches) found/.test(result.text)) return 'none';
  const stated = /^Found (\d+ files?)/.exec(result.text)?.[1];
  const lines = result.text.split('\n').filter((line) => line && !/^(?:--$|\(Results are|\[Showing)/.test(line));
  if (name === 'Glob') return plural(lines.length, 'file');
  return stated ?? (input['output_mode'] === 'content' ? plural(lines.length, 'line') : undefined);
});

function callEnding(call: ToolCall, unfinished: Phrase): Phrase {
  const {name, input, result} = call;
  if (!result) return unfinished;
  if (result.isError) {
    const code = exitCodeOf(call);
    return phrase(`✗ ${result.refusal ?? (code ? `exit ${code}` : '')}`, 'bad');
  }
  if (name === 'Grep' || name === 'Glob') return aside(findingsOf(call));
  return aside((input['run_in_background'] === true || result.status === 'async_launched') && 'background');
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
      return [ending, aside(ending.text !== 'background' && formatDuration(row.call.durationMs))];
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
