import {type ContextRequest} from '../../analysis/context/thread-context.js';
import {formatCount, plural} from '../../base/text/format.js';
import {PART_KINDS, type PartKind} from '../../formats/sent.js';
import {span, type Line, type Span} from '../line.js';
import {legend, swatch, toneOf} from './kinds.js';

const AXIS_CELLS = 7;
const WIDEST_REQUEST = 4;

/** What cannot be named is mostly the start of an older log's context, so it is drawn at the bottom. */
const BOTTOM_UP: readonly PartKind[] = ['other', ...PART_KINDS.filter((kind) => kind !== 'other')];

const largestOf = (requests: readonly ContextRequest[]): ContextRequest =>
  requests.reduce((a, b) => (b.tokens > a.tokens ? b : a));

/** The cell from `low` to `high` tokens, in the kind that fills most of it. */
function cellOf({tokens, byKind}: ContextRequest, low: number, high: number): Span {
  let [bottom, most, kind] = [0, 0, BOTTOM_UP[0]!];
  for (const candidate of BOTTOM_UP) {
    const top = bottom + byKind[PART_KINDS.indexOf(candidate)]!;
    const overlap = Math.min(top, high) - Math.max(bottom, low);
    if (overlap > most) [most, kind] = [overlap, candidate];
    bottom = top;
  }
  const eighths = Math.ceil(((tokens - low) / (high - low)) * 8);
  return eighths >= 8 ? swatch(kind) : span(' ▁▂▃▄▅▆▇'[Math.max(0, eighths)]!, toneOf(kind));
}

type ChartOptions = {
  readonly height: number;
  /** The requests that paid for their context again. */ readonly rebuilt?: ReadonlySet<unknown>;
};

/** The context by kind, request by request, with a legend for the last. A column that stands for several shows their largest. */
export function contextChart(
  requests: readonly ContextRequest[],
  width: number,
  {height, rebuilt}: ChartOptions,
): Line[] {
  const peak = requests.length > 0 ? largestOf(requests).tokens : 0;
  if (peak === 0) return [];
  const count = Math.max(1, Math.min(width - AXIS_CELLS, requests.length * WIDEST_REQUEST));
  const edge = (column: number): number => Math.floor((column * requests.length) / count);
  const columns = Array.from({length: count}, (_, column) => {
    const covered = requests.slice(edge(column), Math.max(edge(column) + 1, edge(column + 1)));
    const fresh = column > 0 && edge(column - 1) === edge(column) ? [] : covered;
    const isRebuilt = fresh.some(({usage}) => rebuilt?.has(usage));
    const isCompacted = fresh.some(({followsCompaction}) => followsCompaction);
    return {
      request: largestOf(covered),
      mark: isCompacted ? span('▲', 'warning') : isRebuilt ? span('×', 'bad') : span('─', 'muted'),
    };
  });
  const axis = (label: string, mark: string): Span => span(`${label} ${mark}`.padStart(AXIS_CELLS), 'muted');
  const bars = Array.from({length: height}, (_, row): Line => {
    const high = (peak * (height - row)) / height;
    const label = row === 0 || (height > 4 && row === height / 2) ? axis(formatCount(high), '┤') : axis('', '│');
    return [label, ...columns.map(({request}) => cellOf(request, high - peak / height, high))];
  });
  const compactions = requests.filter(({followsCompaction}) => followsCompaction).length;
  return [
    [
      span(`Context in tokens over ${plural(requests.length, 'request')}`, 'muted'),
      span(compactions > 0 ? `  ▲ ${plural(compactions, 'compaction')}` : '', 'warning'),
      span(rebuilt?.size ? `  × ${plural(rebuilt.size, 'cache rebuild')}` : '', 'bad'),
    ],
    ...bars,
    [axis('0', '└'), ...columns.map(({mark}) => mark)],
    ...legend(requests.at(-1)!.byKind, width),
  ];
}
