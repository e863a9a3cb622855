import {priceOfAdvice} from '../../analysis/context/advice.js';
import {contextReport} from '../../analysis/context/context-report.js';
import {type Advice, type ContextReport} from '../../analysis/context/findings.js';
import {type HookWait} from '../../analysis/context/hook-waits.js';
import {type Occurrence, type TotalPart} from '../../analysis/context/totals.js';
import {
  ESTIMATE_NOTE,
  rebuildSection,
  reportSum,
  unusedSections,
  waitSections,
  type Section,
} from '../../analysis/context/wording.js';
import {hooksReport} from '../../analysis/hooks/hooks-report.js';
import {listRuns} from '../../analysis/hooks/run-list.js';
import {costNotes} from '../../analysis/usage/cost-notes.js';
import {bar, formatCount, formatShare, formatUsd} from '../../base/text/format.js';
import {safeLine} from '../../base/text/terminal-text.js';
import {columnLayout, type Column} from '../columns.js';
import {runsPage, type RunSource} from '../hooks/runs-page.js';
import {bold, span, type Line} from '../line.js';
import {type Destination, type Item, type Page} from '../page.js';
import {hang, wrap} from '../reading/wrap.js';
import {spendingPage} from '../usage/spending-sessions.js';
import {kindLabel, toneOf} from './kinds.js';

const FIGURE_CELLS = 8;
const BAR_CELLS = 16;

const titleItems = (title: string): Item[] => [{line: []}, {line: [bold(title, 'accent')]}];
const figureSpan = (figure: string): Line[number] => bold(`${figure.padStart(FIGURE_CELLS)}  `);

const historyRuns: RunSource = async ({history, selection}, rows) =>
  listRuns(await history.facet('hookRuns', selection), rows, (await hooksReport(history, selection, false)).wasInPlace);

function evidenceOf(title: string, occurrences: readonly Occurrence[] | HookWait): Destination {
  if ('rows' in occurrences) return {page: runsPage(occurrences.name, occurrences.rows, historyRuns)};
  const spendings = occurrences.map(({session: {sessionId}, costUsd = null, source}) => ({
    costUsd,
    isPartial: false,
    place: {sessionId, source},
  }));
  return {page: spendingPage(safeLine(title, 40), spendings)};
}

function adviceItems(advice: Advice, width: number): Item[] {
  const {name, evidence, change, occurrences} = advice;
  const text = [span(`${safeLine(evidence)}\n`), span(safeLine(change), 'muted')];
  const open = (): Destination => evidenceOf(name, occurrences);
  const [first, ...rest] = hang(figureSpan(priceOfAdvice(advice)), width, (room) => wrap(text, room));
  return [{key: evidence, line: first!, copy: change, open}, ...rest.map((line) => ({line, copy: change}))];
}

function partItems({parts, spend}: ContextReport, width: number): Item[] {
  const columns: ReadonlyArray<Column<TotalPart>> = [
    {title: 'kind', width: 14, cell: ({kind}) => kindLabel(kind)},
    {title: 'part', cell: ({name}) => name},
    {title: 'sessions', width: 8, align: 'right', needs: 100, cell: ({occurrences}) => String(occurrences.length)},
    {title: 'added', width: 6, align: 'right', cell: ({tokens}) => formatCount(tokens)},
    {title: 'cost', width: 9, align: 'right', cell: ({costUsd}) => formatUsd(costUsd)},
    {title: '', width: 4, align: 'right', cell: ({costUsd}) => span(formatShare(costUsd, spend.costUsd ?? 0), 'muted')},
    {
      title: '',
      width: BAR_CELLS,
      needs: 120,
      cell: ({costUsd, kind}) => span(bar(costUsd / parts[0]!.costUsd, BAR_CELLS), toneOf(kind)),
    },
  ];
  const {heading, line} = columnLayout(columns, width);
  return [
    {line: heading},
    ...parts.map((part) => ({
      key: `${part.kind} ${part.name}`,
      line: () => line(part),
      open: () => evidenceOf(part.name, part.occurrences),
    })),
  ];
}

const sectionItems = (sections: readonly Section[]): Item[] =>
  sections.flatMap(({title, lines}) =>
    lines.length > 0
      ? [
          ...titleItems(title),
          ...lines.map(([figure, text, occurrences]) => ({
            line: [figureSpan(figure), span(safeLine(text))],
            open: occurrences && (() => evidenceOf(text, occurrences)),
          })),
        ]
      : [],
  );

function overview(report: ContextReport, width: number): Item[] {
  const {advice} = report;
  const note = wrap([span(ESTIMATE_NOTE, 'muted')], width).map((line) => ({line}));
  const removals =
    advice.length > 0
      ? [...titleItems('What to remove'), ...note, ...advice.flatMap((one) => adviceItems(one, width))]
      : [];
  return [...removals, ...titleItems('What filled the context'), ...partItems(report, width)];
}

const VIEWS: Readonly<Record<string, (report: ContextReport, width: number) => Item[]>> = {
  'what to remove, and all parts': overview,
  'never used': (report) => sectionItems(unusedSections(report)),
  'cache rebuilds': (report) => sectionItems([rebuildSection(report)]),
  'time spent waiting': (report) => sectionItems(waitSections(report)),
};

/** What filled the contexts of the sessions in scope, dearest first, and what could go. */
export const contextHistoryPage: Page = {
  title: 'Context',
  async load({history, selection}) {
    const report = await contextReport(history, selection);
    const isEmpty = report.parts.length === 0;
    return {
      modes: Object.keys(VIEWS),
      empty: isEmpty ? 'No request here has token counts.' : 'These sessions show none.',
      layout(width, mode) {
        if (isEmpty) return {items: []};
        const notes = costNotes(report.spend).flatMap((note) => wrap([span(note, 'muted')], width));
        return {
          header: [...wrap([span(reportSum(report))], width), ...notes],
          items: Object.values(VIEWS)[mode]!(report, width),
        };
      },
    };
  },
};
