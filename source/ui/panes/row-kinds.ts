import {agentIdsOf, isHidden, type Row} from '../../session/model.js';

export const isBlock = (row: Row): boolean =>
  row.kind === 'hook' ? row.run.outcome === 'blocked' : row.kind === 'tool' && row.call.result?.refusal === 'denied';

export function isError(row: Row): boolean {
  if (row.kind === 'hook') return row.run.outcome === 'error' || row.run.outcome === 'timeout';
  if (row.kind === 'notice') return row.topic === 'error' || row.topic === 'unread';
  return row.kind === 'tool' && row.call.result?.isError === true;
}

/** Prompts pass every filter: they say where in the session a row is. */
export const ROW_FILTERS: ReadonlyArray<{readonly name: string; readonly keeps: (row: Row) => boolean}> = [
  {name: 'everything', keeps: () => true},
  {name: 'conversation', keeps: ({kind}) => kind === 'reply' || kind === 'compaction'},
  {name: 'tools', keeps: ({kind}) => kind === 'tool'},
  {name: 'hooks', keeps: ({kind}) => kind === 'hook' || kind === 'event'},
  {name: 'errors', keeps: (row) => isError(row) || isBlock(row)},
  {name: 'subagents', keeps: (row) => agentIdsOf(row).length > 0},
  {name: 'thinking', keeps: ({kind}) => kind === 'thinking'},
];

export const filterOf = (mode: number): (typeof ROW_FILTERS)[number] => ROW_FILTERS[mode % ROW_FILTERS.length]!;

/** Events that add nothing to the row that they are under. */
const ECHOES = new Set(['PreToolUse', 'PostToolUse', 'UserPromptSubmit']);

export const isBookkeeping = (row: Row, isChild: boolean): boolean =>
  isHidden(row) || (isChild && row.kind === 'event' && ECHOES.has(row.event.event));

/** Identifies a row across rereads of a growing log. */
export function rowKey(row: Row): string {
  const own = row.kind === 'tool' ? row.call.id : row.kind === 'hook' ? row.run.command : agentIdsOf(row)[0];
  return `${row.source.offset}:${row.kind}:${own ?? ''}:${row.source.file}`;
}

const SLOW_MS = 1000;

/** A hook run that succeeded quickly, and told neither the model nor the user anything. */
export function isQuietHook(row: Row): boolean {
  if (row.kind !== 'hook') return false;
  const {outcome, contextBytes, message, durationMs} = row.run;
  return (outcome === 'ok' || outcome === 'started') && contextBytes === 0 && !message && (durationMs ?? 0) < SLOW_MS;
}
