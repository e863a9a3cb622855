import {promptFinder, type PromptFinder} from '../../analysis/episodes/episode-set.js';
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

/** A count that is zero for every skill gets no column, which leaves the names their room. */
function skillColumns(skills: readonly Tally[]): Array<Column<Tally>> {
  const counted = (title: string, valueOf: (tally: Tally) => number, needs?: number): Array<Column<Tally>> =>
    skills.some(valueOf) ? [figure(title, title.length + 1, (tally) => count(valueOf(tally)), needs)] : [];
  return [
    {title: 'skill', cell: ({name}) => name},
    {title: 'scope', width: 7, cell: ({scope}) => span(scope ?? '', 'muted')},
    ...counted('uses', ({uses}) => uses),
    ...counted('called', ({bySource}) => bySource.tool, 100),
    ...counted('typed', ({bySource}) => bySource.typed),
    ...counted('in episodes', ({bySource}) => bySource.episode, 100),
    ...(skills.some((skill) => skill.errors > 0) ? [errors('failed')] : []),
    ...counted('sessions', ({sessions}) => sessions.size, 100),
    ...counted('offered', ({offered}) => offered),
  ];
}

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
      figure<Tally>('last use', 11, (tally) => span(lastUseText(tally), tally.uses > 0 ? undefined : 'muted')),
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

const MODES: Readonly<Record<string, (report: SkillsReport, width: number, promptOf: PromptFinder) => PageLayout>> = {
  'skills by use': ({skills}, width) =>
    tallyTable(skills, skillColumns(skills), 'No skill is installed, offered or used here.', width),
  'never used': ({skills}, width) =>
    tallyTable(skills.filter(isNeverUsed), skillColumns(skills.filter(isNeverUsed)), 'No skill went unused.', width),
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
  'advice and routing': (report, width, promptOf) => ({items: routingItems(report, width, promptOf)}),
};

export const skillsPage: Page = {
  title: 'Skills',
  async load({history, selection, flags}) {
    const report = await skillsReport(history, selection, flags);
    const promptOf = await promptFinder(history, selection);
    return {
      modes: Object.keys(MODES),
      layout(width, mode) {
        const {header = [], items} = Object.values(MODES)[mode]!(report, width, promptOf);
        return {header: [[span(skillsSummary(report))], ...warningLines(report.warnings, width), ...header], items};
      },
    };
  },
};
