import {priceOfAdvice} from '../../analysis/context/advice.js';
import {contextReportJson} from '../../analysis/context/context-json.js';
import {contextReport} from '../../analysis/context/context-report.js';
import {type ContextReport} from '../../analysis/context/findings.js';
import {type TotalPart} from '../../analysis/context/totals.js';
import {
  ESTIMATE_NOTE,
  rebuildSection,
  reportSum,
  unusedSections,
  waitSections,
} from '../../analysis/context/wording.js';
import {costNotes} from '../../analysis/usage/cost-notes.js';
import {formatCount, formatShare, formatUsd} from '../../base/text/format.js';
import {safeLine} from '../../base/text/terminal-text.js';
import {type Command} from '../command.js';
import {figure, table, type Column} from '../table.js';

const SHOWN_PARTS = 15;
const SHOWN_LINES = 5;
const FIGURE_CELLS = 8;

const priced = (price: string, text: string): string => `${price.padStart(FIGURE_CELLS)}  ${text}`;
const more = (count: number): string[] => (count > 0 ? [`and ${count} more; --all lists them`] : []);

function* lines(report: ContextReport, showsAll: boolean, width: number): Generator<string> {
  const {parts, advice, spend} = report;
  const columns: ReadonlyArray<Column<TotalPart>> = [
    {title: 'KIND', cell: ({kind}) => kind},
    {title: 'PART', cell: ({name}) => name, shrinks: true},
    figure('SESSIONS', ({occurrences}) => occurrences.length),
    figure('ADDED', ({tokens}) => formatCount(tokens)),
    figure('COST', ({costUsd}) => formatUsd(costUsd)),
    figure('SHARE', ({costUsd}) => formatShare(costUsd, spend.costUsd ?? 0)),
  ];
  const [mostParts, mostLines] = showsAll ? [Infinity, Infinity] : [SHOWN_PARTS, SHOWN_LINES];
  yield* [reportSum(report), ...costNotes(spend), ''];
  yield* table(parts.slice(0, mostParts), columns, Math.min(width, 140));
  yield* more(parts.length - mostParts);
  for (const section of [...unusedSections(report), rebuildSection(report), ...waitSections(report)]) {
    if (section.lines.length > 0) yield* ['', section.title];
    for (const [price, text] of section.lines.slice(0, mostLines))
      yield priced(price, safeLine(text, Math.min(width, 140) - FIGURE_CELLS - 2));
    yield* more(section.lines.length - mostLines).map((text) => priced('', text));
  }
  if (advice.length > 0) yield* ['', `What to remove. ${ESTIMATE_NOTE}`];
  for (const item of advice) yield* [priced(priceOfAdvice(item), item.evidence), priced('', item.change)];
}

export const run: Command = async ({history, selection, flags}) => {
  const report = await contextReport(await history(), selection);
  return {
    json: () => contextReportJson(report),
    text: (width) =>
      report.parts.length > 0 ? lines(report, flags.all ?? false, width) : ['No request has token counts.'],
  };
};
