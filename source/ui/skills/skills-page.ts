import {isNeverUsed, type Tally} from '../../analysis/skills/inventory.js';
import {
  lastUseText,
  latencyText,
  mcpLabel,
  mcpRows,
  skillsSummary,
  TOKENS_NOTE,
  tokensText,
} from '../../analysis/skills/labels.js';
import {skillsReport, type SkillsReport} from '../../analysis/skills/skills-report.js';
import {bar} from '../../base/text/format.js';
import {columnLayout, type Column} from '../columns.js';
import {figure, noteItems, warningLines} from '../episodes/sections.js';
import {span, type Span} from '../line.js';
import {type Page, type PageLayout} from '../page.js';
import {routingItems} from './routing-items.js';
import {usesPage} from './uses-page.js';

const BAR_CELLS = 24;

const count = (value: number): Span => span(String(value), value === 0 ? 'muted' : undefined);
const errors = (title: string): Column<Tally> =>
  figure(title, 6, (tally) => span(String(tally.errors), tally.errors > 0 ? 'bad' : 'muted'));

const skillColumns: ReadonlyArray<Column<Tally>> = [
  {title: 'skill', cell: ({name}) => name},
  {title: 'scope', width: 7, cell: ({scope}) => span(scope ?? '', 'muted')},
  figure('uses', 5, ({uses}) => count(uses)),
  figure('tool', 5, ({bySource}) => count(bySource.tool)),
  figure('typed', 5, ({bySource}) => count(bySource.typed)),
  figure('episode', 7, ({bySource}) => count(bySource.episode)),
  {...errors('failed'), needs: 100},
  figure('sessions', 8, ({sessions}) => count(sessions.size), 100),
  figure('offered', 7, ({offered}) => count(offered)),
];

const callColumns = (title: string, name: Column<Tally>['cell']): Array<Column<Tally>> => [
  {title, cell: name},
  figure('calls', 5, ({uses}) => count(uses)),
  errors('errors'),
  figure('p50', 6, (tally) => latencyText(tally, 0.5)),
  figure('p95', 6, (tally) => latencyText(tally, 0.95)),
  figure('tokens', 7, tokensText),
];

function tallyTable(
  tallies: readonly Tally[],
  columns: ReadonlyArray<Column<Tally>>,
  none: string,
  width: number,
): PageLayout {
  if (tallies.length === 0) return {items: noteItems(none, width)};
  const most = tallies.reduce((largest, {uses}) => Math.max(largest, uses), 0);
  const {heading, line} = columnLayout(
    [
      ...columns,
      {title: 'last use', width: 10, cell: (tally) => span(lastUseText(tally), tally.uses > 0 ? undefined : 'muted')},
      {title: '', width: BAR_CELLS, needs: 120, cell: ({uses}) => span(bar(uses / most, BAR_CELLS), 'accent')},
    ],
    width,
  );
  const items = tallies.map((tally) => ({
    key: `${tally.server} ${tally.name}`,
    line: () => line(tally),
    open: () => ({page: usesPage(tally)}),
  }));
  return {header: [heading], items};
}

const MODES: Readonly<Record<string, (report: SkillsReport, width: number) => PageLayout>> = {
  skills: ({skills}, width) => tallyTable(skills, skillColumns, 'No skill is installed, offered or used here.', width),
  'never used': ({skills}, width) =>
    tallyTable(skills.filter(isNeverUsed), skillColumns, 'No skill went unused.', width),
  MCP(report, width) {
    const columns = callColumns('server', mcpLabel);
    const {header, items} = tallyTable(mcpRows(report), columns, 'No MCP tool was called here.', width);
    return {header: header && [[span(TOKENS_NOTE, 'muted')], ...header], items};
  },
  subagents: ({agents}, width) =>
    tallyTable(
      agents,
      callColumns('type', ({name}) => name),
      'No subagent ran here.',
      width,
    ),
  'advice and routing': (report, width) => ({items: routingItems(report, width)}),
};

export const skillsPage: Page = {
  title: 'Skills',
  async load({history, selection, flags}) {
    const report = await skillsReport(history, selection, flags);
    return {
      modes: Object.keys(MODES),
      layout(width, mode) {
        const {header = [], items} = Object.values(MODES)[mode]!(report, width);
        return {header: [[span(skillsSummary(report))], ...warningLines(report.warnings, width), ...header], items};
      },
    };
  },
};
