import {type Rebuild} from '../../analysis/context/rebuilds.js';
import {
  pieceName,
  threadContext,
  type ContextRequest,
  type Part,
  type ThreadContext,
} from '../../analysis/context/thread-context.js';
import {threadNotes} from '../../analysis/context/wording.js';
import {bar, formatCost, formatCount, formatShare, formatUsd} from '../../base/text/format.js';
import {dayAndMinute, localDay} from '../../base/time.js';
import {PART_KINDS} from '../../formats/sent.js';
import {threadOf, type Session} from '../../session/model.js';
import {spendOf} from '../../session/usage.js';
import {columnLayout, type Column} from '../columns.js';
import {span, type Line} from '../line.js';
import {type Destination, type Page, type PageLayout} from '../page.js';
import {timeSpan} from '../reading/captions.js';
import {wrap} from '../reading/wrap.js';
import {contextChart} from './context-chart.js';
import {kindLabel, swatch, toneOf} from './kinds.js';
import {partDestination, rebuildPage} from './part-pages.js';

const MODES = ['largest parts', 'dearest parts', 'every request', 'cache rebuilds'];

function listOf<Row>(
  rows: readonly Row[],
  columns: ReadonlyArray<Column<Row>>,
  open: (row: Row, index: number) => Destination,
  width: number,
): PageLayout {
  const {heading, line} = columnLayout(columns, width);
  return {
    header: [heading],
    items: rows.map((row, index) => ({key: String(index), line: () => line(row), open: () => open(row, index)})),
  };
}

const partColumns = ({tokens, parts, spend}: ThreadContext): Array<Column<Part>> => [
  {title: 'kind', width: 14, cell: ({kind}) => kindLabel(kind)},
  {title: 'part', cell: ({name}) => name},
  {title: 'tokens', width: 6, align: 'right', cell: (part) => formatCount(part.tokens)},
  {title: '', width: 4, align: 'right', cell: (part) => span(formatShare(part.tokens, tokens), 'muted')},
  {title: '', width: 16, needs: 110, cell: (part) => span(bar(part.tokens / parts[0]!.tokens, 16), toneOf(part.kind))},
  {title: 'cost', width: 7, align: 'right', cell: ({costUsd}) => (spend.costUsd === null ? '' : formatUsd(costUsd))},
];

function requestColumns(
  requests: readonly ContextRequest[],
  session: Session,
  width: number,
): Array<Column<ContextRequest>> {
  const peak = requests.reduce((most, {tokens}) => Math.max(most, tokens), 1);
  const cells = Math.floor(width / 4);
  const spansDays = new Set(requests.map(({usage}) => localDay(usage.at ?? 0))).size > 1;
  const stack = ({byKind}: ContextRequest): Line => {
    let [passed, drawn] = [0, 0];
    return PART_KINDS.map((kind, index) => {
      passed += byKind[index]!;
      const start = drawn;
      drawn = Math.round((passed / peak) * cells);
      return swatch(kind, drawn - start);
    });
  };
  return [
    {
      title: 'at',
      width: spansDays ? 16 : 8,
      cell: ({usage: {at}}) => (spansDays ? span(dayAndMinute(at), 'muted') : timeSpan(at)),
    },
    {title: 'largest addition', cell: ({largest}) => (largest ? pieceName(largest, session) : '')},
    {title: 'tokens', width: 6, align: 'right', cell: ({tokens}) => formatCount(tokens)},
    {title: 'cost', width: 8, align: 'right', cell: ({usage}) => formatCost(spendOf([usage]))},
    {title: '', width: cells, cell: stack},
  ];
}

const REBUILD_COLUMNS: ReadonlyArray<Column<Rebuild>> = [
  {title: 'at', width: 16, cell: ({usage}) => span(dayAndMinute(usage.at), 'muted')},
  {title: 'tokens', width: 6, align: 'right', cell: ({tokens}) => formatCount(tokens)},
  {title: 'extra', width: 7, align: 'right', cell: ({costUsd}) => formatUsd(costUsd)},
  {title: 'cause', cell: ({detail}) => detail},
];

/** What a thread's context holds at its last request, or at request number `count`. */
export const contextPage = (session: Session, agentId?: string, count?: number): Page => ({
  title: count === undefined ? 'Context' : `Request ${count}`,
  async load() {
    const context = threadContext(session, threadOf(session, agentId) ?? session.main, count);
    const {parts, requests, rebuilds} = context;
    const thread = {sessionId: session.id, agentId};
    const notes = threadNotes(context, agentId === undefined && count === undefined ? session : undefined);
    const partList = (sorted: readonly Part[], width: number): PageLayout =>
      listOf(sorted, partColumns(context), (part) => partDestination(part, thread), width);
    const lists: ReadonlyArray<(width: number) => PageLayout> = [
      (width) => partList(parts, width),
      (width) =>
        partList(
          parts.toSorted((a, b) => b.costUsd - a.costUsd),
          width,
        ),
      (width) =>
        listOf(
          requests,
          requestColumns(requests, session, width),
          (_, index) => ({page: contextPage(session, agentId, index + 1)}),
          width,
        ),
      (width) => listOf(rebuilds, REBUILD_COLUMNS, (rebuild) => ({page: rebuildPage(rebuild, thread)}), width),
    ];
    return {
      modes: MODES,
      empty: requests.length > 0 ? 'The cache was never rebuilt.' : 'No request of this thread has token counts.',
      layout(width, mode) {
        if (requests.length === 0) return {items: []};
        const {header = [], items} = lists[mode]!(width);
        const chart = contextChart(requests, width, {
          height: width >= 120 ? 12 : 4,
          rebuilt: new Set(rebuilds.map(({usage}) => usage)),
        });
        return {header: [...chart, ...notes.flatMap((note) => wrap([span(note, 'muted')], width)), ...header], items};
      },
    };
  },
});
