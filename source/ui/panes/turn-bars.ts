import {agentIdsOf, type Row} from '../../session/model.js';
import {span, type Line, type Tone} from '../line.js';
import {clamp} from '../state/list.js';
import {rememberLast} from './content.js';
import {type TimelineEntry} from './timeline-entries.js';

type Interval = {start: number; end: number};

/** Rows that are the agent's work. The rest, such as a notice an hour later, must not stretch a turn. */
const WORK_TONES: Partial<Record<Row['kind'], Tone>> = {tool: 'tool', hook: 'hook', reply: 'muted', thinking: 'muted'};

// A call is logged as it starts; a hook run and the model's words, as they end.
function intervalOf(row: Row, previousEnd: number | undefined): Interval | undefined {
  const {at} = row;
  if (at === undefined || !(row.kind === 'prompt' || WORK_TONES[row.kind])) return undefined;
  if (row.kind === 'tool') return {start: at, end: at + (row.call.durationMs ?? 0)};
  if (row.kind === 'hook') return row.run.durationMs ? {start: at - row.run.durationMs, end: at} : undefined;
  return {start: Math.min(at, previousEnd ?? at), end: at};
}

const timesOf = rememberLast((rows: readonly Row[]) => {
  const turns = new Map<number, Interval>();
  const intervals = rows.map((row) => {
    const interval = intervalOf(row, turns.get(row.turn)?.end);
    if (!interval || row.turn === 0) return undefined;
    const turn = turns.getOrInsertComputed(row.turn, () => ({...interval}));
    turn.end = Math.max(turn.end, interval.end);
    return interval;
  });
  return {turns, intervals};
});

export function turnDuration(rows: readonly Row[], turn: number): number | undefined {
  const interval = timesOf(rows).turns.get(turn);
  return interval && interval.end > interval.start ? interval.end - interval.start : undefined;
}

/** When in its turn a row ran, across `width` cells. */
export function turnBar(rows: readonly Row[], {row, rowIndex, branch}: TimelineEntry, width: number): Line {
  const {turns, intervals} = timesOf(rows);
  const turn = turns.get(rows[rowIndex]!.turn);
  const interval = branch ? intervalOf(row, undefined) : intervals[rowIndex];
  const tone = agentIdsOf(row).length > 0 ? 'agent' : WORK_TONES[row.kind];
  if (!turn || !interval || !tone || turn.end <= turn.start) return [];
  const cellOf = (at: number): number => ((at - turn.start) / (turn.end - turn.start)) * width;
  const first = clamp(Math.floor(cellOf(interval.start)), 0, width - 1);
  const cells = clamp(cellOf(interval.end) - cellOf(interval.start), 0, width - first);
  return [span(' '.repeat(first)), span(cells < 0.5 ? '╸' : '━'.repeat(Math.round(cells)), tone)];
}
