import {percent} from '../analysis/episodes/shares.js';
import {recentMisses, type Accuracy, type Trial} from '../analysis/skills/accuracy.js';
import {isNeverUsed, type Tally} from '../analysis/skills/inventory.js';
import * as labels from '../analysis/skills/labels.js';
import {type HookAdvice} from '../analysis/skills/observed-accuracy.js';
import {skillsJson} from '../analysis/skills/skills-json.js';
import {skillsReport, type SkillsReport} from '../analysis/skills/skills-report.js';
import {dayAndMinute} from '../base/time.js';
import {type Command} from './command.js';
import {figure, table, type Column} from './table.js';

const skillColumns: ReadonlyArray<Column<Tally>> = [
  {title: 'SKILL', cell: ({name}) => name, shrinks: true},
  {title: 'SCOPE', cell: ({scope}) => scope ?? ''},
  figure('USES', ({uses}) => uses),
  figure('BY TOOL', ({bySource}) => bySource.tool),
  figure('TYPED', ({bySource}) => bySource.typed),
  figure('EPISODE', ({bySource}) => bySource.episode),
  figure('FAILED', ({errors}) => errors),
  figure('OFFERED', ({offered}) => offered),
  {title: 'LAST USE', cell: labels.lastUseText},
];

const callColumns = (title: string, name: Column<Tally>['cell']): ReadonlyArray<Column<Tally>> => [
  {title, cell: name, shrinks: true},
  figure('CALLS', ({uses}) => uses),
  figure('ERRORS', ({errors}) => errors),
  figure('P50', (tally) => labels.latencyText(tally, 0.5)),
  figure('P95', (tally) => labels.latencyText(tally, 0.95)),
  figure('TOKENS', labels.tokensText),
  {title: 'LAST USE', cell: labels.lastUseText},
];

const precisionColumns: ReadonlyArray<Column<Accuracy['skills'][number]>> = [
  {title: 'SKILL', cell: ({skill}) => skill, shrinks: true},
  figure('RECOMMENDED', ({recommended}) => recommended),
  figure('ACTIVATED', ({activated}) => activated),
  figure('PRECISION', ({activated, recommended}) => percent({count: activated, of: recommended})),
];

const adviceColumns: ReadonlyArray<Column<HookAdvice>> = [
  {title: 'HOOK', cell: ({hook}) => hook, shrinks: true},
  {title: 'SKILL', cell: ({skill}) => skill, shrinks: true},
  figure('RECOMMENDED', ({trials}) => trials.length),
  figure('ACTIVATED', ({activated}) => activated),
  figure('FOLLOWED', ({activated, trials}) => percent({count: activated, of: trials.length})),
];

const missColumns: ReadonlyArray<Column<Trial>> = [
  {title: 'RECENT MISS', cell: ({at}) => dayAndMinute(at)},
  {title: 'RECOMMENDED', cell: ({recommended}) => recommended.join(', '), shrinks: true},
  {title: 'ACTIVATED', cell: ({activated}) => [...activated.keys()].join(', '), shrinks: true},
  {title: 'WHERE', cell: ({source}) => `${source.file.split(/[\\/]/).at(-1)}:${source.line}`, shrinks: true},
];

const MOST_UNUSED_SHOWN = 20;

function* reportLines(report: SkillsReport, showsAll: boolean, width: number): Generator<string> {
  const section = <Item>(items: readonly Item[], columns: ReadonlyArray<Column<Item>>): string[] =>
    items.length > 0 ? ['', ...table(items, columns, width)] : [];
  const {skills, agents} = report;
  const unused = skills.filter(isNeverUsed);
  const hidden = new Set(showsAll ? [] : unused.slice(MOST_UNUSED_SHOWN));
  yield labels.skillsSummary(report);
  yield* section(
    skills.filter((skill) => !hidden.has(skill)),
    skillColumns,
  );
  if (hidden.size > 0) yield `${hidden.size} more were never used; --all lists them.`;
  const tools = labels.mcpRows(report);
  yield* section(tools, callColumns('MCP SERVER', labels.mcpLabel));
  if (tools.length > 0) yield labels.TOKENS_NOTE;
  yield* section(
    agents,
    callColumns('SUBAGENT TYPE', ({name}) => name),
  );
  for (const kind of labels.ACCURACY_KINDS) {
    const accuracy = report[kind];
    if (!accuracy) continue;
    yield* ['', labels.ACCURACY_TITLES[kind], ...labels.accuracyLines(accuracy)];
    yield* kind === 'observed'
      ? section(report.observed!.hooks, adviceColumns)
      : section(accuracy.skills, precisionColumns);
    yield* section(recentMisses(accuracy), missColumns);
  }
}

export const run: Command = async ({history, selection, flags}) => {
  const report = await skillsReport(await history(), selection, flags);
  return {
    json: () => skillsJson(report),
    text: (width) => reportLines(report, flags.all ?? false, width),
    warnings: report.warnings,
  };
};
