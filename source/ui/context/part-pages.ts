import {diffLines} from 'diff';
import {type Piece} from '../../analysis/context/pieces.js';
import {type Rebuild} from '../../analysis/context/rebuilds.js';
import {type Part} from '../../analysis/context/thread-context.js';
import {type Holding} from '../../analysis/context/window.js';
import {dotted, formatCount, formatUsd, plural} from '../../base/text/format.js';
import {safeLine} from '../../base/text/terminal-text.js';
import {columnLayout, type Column} from '../columns.js';
import {span} from '../line.js';
import {type Destination, type Page, type Place} from '../page.js';
import {blockItems, passage, remark, type Block} from '../reading/blocks.js';
import {timeSpan} from '../reading/captions.js';
import {plain} from '../reading/wrap.js';

export type ThreadPlace = Pick<Place, 'sessionId' | 'agentId'>;

const NO_TEXT = 'The request was this much larger than the texts in the log explain.';
const MOST_DIFF_MS = 200;

const blocksPage = (title: string, blocks: () => Block[], copy?: () => string): Page => ({
  title,
  async load() {
    const all = blocks();
    return {copy, layout: (width) => ({items: blockItems(all, width)})};
  },
});

/** A call, a prompt or a reply opens at its row. What the client added by itself has no row, and opens as text. */
function holdingDestination({piece, tokens, costUsd, requests}: Holding, thread: ThreadPlace): Destination {
  const {row, name, item, text, source} = piece;
  if (row)
    return {
      place: {...thread, source: row.source, callId: row.kind === 'tool' ? row.call.id : undefined},
      showsDetail: true,
    };
  const facts = dotted(
    `${formatCount(tokens)} tokens`,
    `${formatUsd(costUsd)} over ${plural(requests, 'request')}`,
    `${source.file}:${source.line}`,
  );
  const blocks = (): Block[] => [...remark(facts), ...passage(text || NO_TEXT, plain(), {title: item ?? name})];
  return {page: blocksPage(safeLine(item ?? name, 40), blocks, () => text)};
}

const COLUMNS: ReadonlyArray<Column<Holding>> = [
  {title: 'added', width: 8, cell: ({piece}) => timeSpan(piece.at)},
  {title: 'text', cell: ({piece}) => piece.item ?? (piece.text.slice(0, 400) || piece.name)},
  {title: 'tokens', width: 7, align: 'right', cell: ({tokens}) => formatCount(tokens)},
  {title: 'cost', width: 8, align: 'right', cell: ({costUsd}) => formatUsd(costUsd)},
];

export function partDestination({name, holdings}: Part, thread: ThreadPlace): Destination {
  if (holdings.length === 1) return holdingDestination(holdings[0]!, thread);
  const load: Page['load'] = async () => ({
    layout(width) {
      const {heading, line} = columnLayout(COLUMNS, width);
      return {
        header: [heading],
        items: holdings.map((one) => ({line: () => line(one), open: () => holdingDestination(one, thread)})),
      };
    },
  });
  return {page: {title: safeLine(name, 40), load}};
}

function changeBlocks(title: string, before: Piece | undefined, now: Piece | undefined): Block[] {
  if (!before || !now) return remark(`${now ? '+' : '-'} ${title}`, now ? 'good' : 'bad');
  const changes = diffLines(before.text, now.text, {timeout: MOST_DIFF_MS})?.filter(
    ({added, removed}) => added || removed,
  );
  const blocks = changes?.flatMap(({added, value}) =>
    remark(value.replace(/^(?=.)/gm, added ? '+ ' : '- '), added ? 'good' : 'bad'),
  );
  return [...remark(`~ ${title}`, 'warning'), ...(blocks ?? [])];
}

/** A cache rebuild's cause, with the difference between the definitions of its request and of the one before. */
export function rebuildPage({usage, tokens, costUsd, detail, difference}: Rebuild, thread: ThreadPlace): Page {
  const {added = [], removed = []} = difference ?? {};
  return blocksPage('Cache rebuild', () => [
    ...passage(`${formatCount(tokens)} tokens were paid for again, at ${formatUsd(costUsd)} more: ${detail}.`, plain()),
    {
      line: [span('→ Open the response', 'accent')],
      open: () => ({place: {...thread, source: usage.source, at: usage.at}}),
    },
    ...[...Map.groupBy([...removed, ...added], ({item, name}) => item ?? name)].flatMap(([title, pieces]) =>
      changeBlocks(
        title,
        pieces.find((piece) => removed.includes(piece)),
        pieces.find((piece) => added.includes(piece)),
      ),
    ),
  ]);
}
