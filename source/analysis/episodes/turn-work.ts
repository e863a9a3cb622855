import {sumOf} from '../../base/collections.js';
import {memoised} from '../../base/memo.js';
import {changesOf, commandOf, type FileChange} from '../../formats/action.js';
import {callRowsOf, rowsOfKind, type ToolCall} from '../../session/model.js';
import {allRowsOf, type PromptedTurn} from '../turns.js';

/** What a turn did, subagents included. It is the evidence that a prompt's words do not give. */
export type TurnWork = {
  readonly calls: number;
  /** Changes to the project's own files: not plans, agent memory or scratch files. */
  readonly changes: readonly FileChange[];
  /** By an editing tool or by a shell command. */
  readonly changesCode: boolean;
  /** All that it changed is prose, which a discussion or a study may write on the side. */
  readonly changesOnlyProse: boolean;
  /** It edited, and took nothing of any size away. */
  readonly isGrowth: boolean;
  readonly commands: number;
  readonly changesMemory: boolean;
  /** It used plan mode or wrote a plan. */
  readonly plans: boolean;
  /** It committed, pushed, published or opened a pull request. */
  readonly ships: boolean;
  /** It threw changes away with git. */
  readonly reverts: boolean;
  /** The main thread's replies. */
  readonly firstReply: string;
  readonly lastReply: string;
};

const FILE_KINDS = [
  ['memory', /(?:^|\/)(?:(?:CLAUDE(?:\.local)?|AGENTS|MEMORY)\.md|memory\/[^/]+\.md)$/i],
  ['plan', /(?:^|\/)(?:plans?|specs?|\.?brainstorm)\/.*\.(?:md|html|ya?ml)$|(?:^|[/_-])(?:plan|design|spec)\.md$/i],
  ['scratch', /^(?:\/private)?\/tmp\/[^/]+$|\.gitignore$/],
] as const;

const kindOf = ({path}: FileChange): 'memory' | 'plan' | 'scratch' | 'code' =>
  FILE_KINDS.find(([, pattern]) => pattern.test(path.replaceAll('\\', '/')))?.[0] ?? 'code';

const PROSE = /\.(?:md|txt|rst)$/i;
const DELETES = /\brm /;
/** Characters. A change of a value or a name can be this much shorter. */
const SMALL_CUT = 10;
const SHIPS =
  /\bgit (?:-C \S+ )?(?:commit|push|merge |rebase)|\bgh (?:pr (?:create|merge)|release create)|\bnpm publish/;
const REVERTS = /\bgit (?:revert|restore (?!--staged)|checkout (?:HEAD )?-- |reset --hard)/;
const SHELL_EDITS = /\b(?:sed -i|perl -\w*pi|git (?:mv|rm|apply) |apply_patch)|\bcat >+ ?(?!\/tmp)[\w./]/;

/** The turn's calls, with those of its subagents and scripts. */
export const callsOf = memoised((turn: PromptedTurn): ToolCall[] => callRowsOf(allRowsOf(turn)).map(({call}) => call));

export function turnWorkOf(turn: PromptedTurn): TurnWork {
  const calls = callsOf(turn);
  const changes: FileChange[] = [];
  const commands: string[] = [];
  for (const {action, result} of calls) {
    const command = commandOf(action);
    if (command && !result?.refusal) commands.push(command);
    if (!result?.isError) for (const change of changesOf(action)) changes.push(change);
  }
  const kinds = changes.map(kindOf);
  const ran = (pattern: RegExp): boolean => commands.some((command) => pattern.test(command));
  const replies = rowsOfKind(turn.rows, 'reply');
  const own = changes.filter((_, index) => kinds[index] === 'code');
  const editsByShell = ran(SHELL_EDITS);
  const growth = sumOf(own, ({edits}) => sumOf(edits, ({before, after}) => after.length - before.length));
  return {
    calls: calls.length,
    commands: commands.length,
    changes: own,
    changesCode: own.length > 0 || editsByShell,
    changesOnlyProse: own.length > 0 && !editsByShell && own.every(({path}) => PROSE.test(path)),
    isGrowth:
      own.length > 0 && growth >= -SMALL_CUT && !ran(DELETES) && own.every(({operation}) => operation === 'edit'),
    changesMemory: kinds.includes('memory'),
    plans: kinds.includes('plan') || calls.some(({action}) => action.kind === 'plan'),
    ships: ran(SHIPS),
    reverts: ran(REVERTS),
    firstReply: replies[0]?.text ?? '',
    lastReply: replies.at(-1)?.text ?? '',
  };
}
