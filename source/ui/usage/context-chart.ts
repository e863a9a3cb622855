import {type Request} from '../../analysis/usage/turn-costs.js';
import {formatCount, plural} from '../../base/text/format.js';
import {span, type Line} from '../line.js';

const HEIGHT = 4;
const AXIS_CELLS = 7;
const WIDEST_REQUEST = 3;

const peakOf = (requests: readonly Request[]): number =>
  requests.reduce((most, {context}) => Math.max(most, context), 0);

/** The main thread's context size, request by request. A column that stands for several shows their largest. */
export function contextChart(requests: readonly Request[], width: number): Line[] {
  const peak = peakOf(requests);
  if (peak === 0) return [];
  const count = Math.max(1, Math.min(width - AXIS_CELLS, requests.length * WIDEST_REQUEST));
  const edge = (column: number): number => Math.floor((column * requests.length) / count);
  const columns = Array.from({length: count}, (_, column) => {
    const covered = requests.slice(edge(column), Math.max(edge(column) + 1, edge(column + 1)));
    const isRepeat = column > 0 && edge(column - 1) === edge(column);
    return {
      eighths: Math.ceil((peakOf(covered) / peak) * HEIGHT * 8),
      isCompacted: !isRepeat && covered.some(({followsCompaction}) => followsCompaction),
    };
  });
  const axis = (label: string, mark: string): Line => [span(`${label} ${mark}`.padStart(AXIS_CELLS), 'muted')];
  const bars = Array.from({length: HEIGHT}, (_, row): Line => {
    const below = (HEIGHT - 1 - row) * 8;
    const cells = columns.map(({eighths}) => ' ▁▂▃▄▅▆▇█'[Math.max(0, Math.min(8, eighths - below))]);
    return [...(row === 0 ? axis(formatCount(peak), '┤') : axis('', '│')), span(cells.join(''), 'accent')];
  });
  const compactions = requests.filter(({followsCompaction}) => followsCompaction).length;
  return [
    [
      span(`Context in tokens over ${plural(requests.length, 'request')}`, 'muted'),
      span(compactions > 0 ? `  ▲ ${plural(compactions, 'compaction')}` : '', 'warning'),
    ],
    ...bars,
    [...axis('0', '└'), ...columns.map(({isCompacted}) => (isCompacted ? span('▲', 'warning') : span('─', 'muted')))],
  ];
}
