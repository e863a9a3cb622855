import {isHidden, rowsOfKind, type Row} from '../../session/model.js';
import {type Folds, type Screen} from '../state/state.js';
import {rememberLast} from './content.js';

/** A row on screen. A child has its parent's `rowIndex`. */
export type TimelineEntry = {
  readonly row: Row;
  readonly rowIndex: number;
  readonly branch?: '├' | '└';
  /** How many rows are folded into it. */
  folded: number;
};

export const isBlock = (row: Row): boolean =>
  row.kind === 'hook' ? row.run.outcome === 'blocked' : row.kind === 'tool' && row.call.result?.refusal === 'denied';

export function isError(row: Row): boolean {
  if (row.kind === 'hook') return row.run.outcome === 'error' || row.run.outcome === 'timeout';
  if (row.kind === 'notice') return row.topic === 'error' || row.topic === 'unread';
  return row.kind === 'tool' && row.call.result?.isError === true;
}

export function agentsOf(row: Row): readonly string[] {
  if (row.kind === 'tool') return row.call.agentIds;
  return row.kind === 'notice' && row.agentId !== undefined ? [row.agentId] : [];
}

/** Prompts pass every filter: they say where in the session a row is. */
export const FILTERS: ReadonlyArray<{readonly name: string; readonly keeps: (row: Row) => boolean}> = [
  {name: 'everything', keeps: () => true},
  {name: 'conversation', keeps: ({kind}) => kind === 'reply' || kind === 'compaction'},
  {name: 'tools', keeps: ({kind}) => kind === 'tool'},
  {name: 'hooks', keeps: ({kind}) => kind === 'hook' || kind === 'event'},
  {name: 'errors', keeps: (row) => isError(row) || isBlock(row)},
  {name: 'subagents', keeps: (row) => agentsOf(row).length > 0},
  {name: 'thinking', keeps: ({kind}) => kind === 'thinking'},
];

export const filterOf = (mode: number): (typeof FILTERS)[number] => FILTERS[mode % FILTERS.length]!;

/** Events that say only what their parent row does. */
const ECHOES = new Set(['PreToolUse', 'PostToolUse', 'UserPromptSubmit']);

export const isBookkeeping = (row: Row, isChild: boolean): boolean =>
  isHidden(row) || (isChild && row.kind === 'event' && ECHOES.has(row.event.event));

/** The same from one reading of a growing log to the next. */
export function keyOf(row: Row): string {
  const own = row.kind === 'tool' ? row.call.id : row.kind === 'hook' ? row.run.command : agentsOf(row)[0];
  return `${row.source.offset}:${row.kind}:${own ?? ''}:${row.source.file}`;
}

const isFolded = ({isAll}: Folds, isException: boolean, byDefault = false): boolean =>
  (isAll ?? byDefault) !== isException;

export const isTurnFolded = (folds: Folds, {turn}: Row): boolean => isFolded(folds, folds.exceptions.has(turn));

const SLOW_MS = 1000;

const isQuiet = ({run}: Row<'hook'>): boolean =>
  (run.outcome === 'ok' || run.outcome === 'started') && run.contextBytes === 0 && (run.durationMs ?? 0) < SLOW_MS;

/** Several hooks that did nothing of note start folded: under every call, they would bury the session. */
export function isCallFolded(folds: Folds, mode: number, row: Row): boolean {
  const runs = rowsOfKind(row.children, 'hook');
  const isCrowded = runs.length > 2 && runs.every(isQuiet) && filterOf(mode).name !== 'hooks';
  return isFolded(folds, folds.exceptions.size > 0 && folds.exceptions.has(keyOf(row)), isCrowded);
}

export function toggleFold(folds: Folds, key: string | number): Folds {
  const exceptions = new Set(folds.exceptions);
  if (!exceptions.delete(key)) exceptions.add(key);
  return {...folds, exceptions};
}

const flatten = rememberLast(
  (rows: readonly Row[], mode: number, showsHidden: boolean, turnFolds: Folds, callFolds: Folds): TimelineEntry[] => {
    const {keeps} = filterOf(mode);
    const isShown = (row: Row, isChild: boolean): boolean => showsHidden || !isBookkeeping(row, isChild);
    const entries: TimelineEntry[] = [];
    for (const [rowIndex, row] of rows.entries()) {
      const children = row.children.filter((child) => isShown(child, true) && keeps(child));
      if (!isShown(row, false) || !(row.kind === 'prompt' || keeps(row) || children.length > 0)) continue;
      const isInFold = isTurnFolded(turnFolds, row);
      const last = entries.at(-1);
      if (isInFold && last?.row.turn === row.turn) {
        last.folded += 1 + children.length;
      } else if (children.length > 0 && (isInFold || isCallFolded(callFolds, mode, row))) {
        entries.push({row, rowIndex, folded: children.length});
      } else {
        entries.push({row, rowIndex, folded: 0});
        for (const child of children) {
          entries.push({row: child, rowIndex, folded: 0, branch: child === children.at(-1) ? '└' : '├'});
        }
      }
    }
    return entries;
  },
);

export const entriesOf = (rows: readonly Row[], screen: Screen<'timeline'>): readonly TimelineEntry[] =>
  flatten(rows, screen.mode, screen.showsHidden, screen.turnFolds, screen.callFolds);
