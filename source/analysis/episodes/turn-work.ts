import {memoised} from '../../base/memo.js';
import {changesOf, commandOf, type ActionKind, type FileChange} from '../../formats/action.js';
import {callRowsOf, rowsOfKind, type ToolCall} from '../../session/model.js';
import {allRowsOf, isInterrupt, isModelWork, type PromptedTurn} from '../turns.js';
import {fileKindOf, type FileKind} from './file-kinds.js';
import {readReplies, type ReplyReading} from './reply-reading.js';
import {shellWorkOf, type ShellWork} from './shell-work.js';

/** What a turn did, subagents included. It is the evidence that a prompt's words do not give. */
export type TurnWork = {
  readonly calls: number;
  readonly actions: ReadonlySet<ActionKind>;
  readonly shell: ShellWork;
  /** The kinds of file that it changed, by an editing tool or by a shell command. */
  readonly changed: ReadonlySet<FileKind>;
  /** Changes to the project's code and prose: not to plans, agent memory or scratch files. */
  readonly changes: readonly FileChange[];
  /** A command failed before the first edit, as when a fault is reproduced. */
  readonly failedFirst: boolean;
  /** The first skill that it used. */
  readonly skill?: string;
  /** It ended with a reply, and was not interrupted. */
  readonly isFinished: boolean;
  /** Of the main thread. */
  readonly replies: ReplyReading;
};

/** The turn's calls, with those of its subagents and scripts. */
export const callsOf = memoised((turn: PromptedTurn): ToolCall[] => callRowsOf(allRowsOf(turn)).map(({call}) => call));

export function turnWorkOf(turn: PromptedTurn): TurnWork {
  const calls = callsOf(turn);
  const actions = new Set<ActionKind>();
  const kinds = new Map<string, FileKind>();
  const changes: FileChange[] = [];
  const commands: string[] = [];
  let failedFirst = false;
  let skill: string | undefined;
  for (const {action, result} of calls) {
    if (action.kind === 'skill' || action.kind === 'shell') skill ??= action.skill;
    actions.add(action.kind);
    const command = commandOf(action);
    if (command && !result?.refusal) {
      commands.push(command);
      failedFirst ||= kinds.size === 0 && result?.isError === true;
    }
    for (const change of result?.isError ? [] : changesOf(action)) {
      const kind = kinds.getOrInsertComputed(change.path, () => fileKindOf(change.path));
      if (kind === 'code' || kind === 'prose') changes.push(change);
    }
  }
  const shell = shellWorkOf(commands);
  const changed = new Set(kinds.values());
  if (!changed.has('code') && shell.did('edits')) changed.add('code');
  const replies = rowsOfKind(turn.rows, 'reply');
  return {
    calls: calls.length,
    actions,
    shell,
    changed,
    changes,
    failedFirst,
    skill,
    isFinished: turn.rows.findLast(isModelWork)?.kind === 'reply' && !turn.rows.some(isInterrupt),
    replies: readReplies(replies[0]?.text ?? '', replies.at(-1)?.text ?? ''),
  };
}
