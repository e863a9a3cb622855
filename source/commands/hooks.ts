import {sortRows} from '../analysis/hooks/hook-order.js';
import {percentile, rowLabel, sumFigures, type HookRow} from '../analysis/hooks/hook-rows.js';
import {hooksReport, inferenceNote, type HooksReport} from '../analysis/hooks/hooks-report.js';
import {formatBytes, formatDuration} from '../base/text/format.js';
import {type Command} from './command.js';
import {figure, table, type Column} from './table.js';

const rowJson = ({event, matcher, script, commands, origins, durations, days, idle, ...counts}: HookRow): object => ({
  event,
  matcher,
  script,
  commands: [...commands],
  ...counts,
  p50Ms: percentile(durations, 0.5),
  p95Ms: percentile(durations, 0.95),
  configured: [...origins.values()],
  idle,
  days: [...days.keys()].sort().map((day) => ({day, ...days.get(day)})),
});

const blankIfZero = (title: string, cell: Column<HookRow>['cell']): Column<HookRow> =>
  figure(title, (row) => cell(row) || '');

const NAMES: ReadonlyArray<Column<HookRow>> = [
  {title: 'MATCHER', cell: ({matcher}) => matcher, shrinks: true},
  {title: 'SCRIPT', cell: (row) => rowLabel(row).slice(0, 80), shrinks: true},
];

const FIGURES = [
  blankIfZero('SEEN', ({observed}) => observed),
  blankIfZero('~INFERRED', ({inferred}) => inferred && `~${inferred}`),
  blankIfZero('BLOCKS', ({blocks}) => blocks),
  blankIfZero('ERRORS', ({errors}) => errors),
  blankIfZero('TIMEOUTS', ({timeouts}) => timeouts),
  blankIfZero('P50', ({durations}) => formatDuration(percentile(durations, 0.5))),
  blankIfZero('P95', ({durations}) => formatDuration(percentile(durations, 0.95))),
  blankIfZero('ADDED', ({addedMs}) => addedMs && formatDuration(addedMs)),
  blankIfZero('CONTEXT', ({contextBytes}) => contextBytes && formatBytes(contextBytes)),
  {title: 'SCOPE', cell: ({origins}: HookRow) => [...new Set([...origins.values()].map(({scope}) => scope))].join(',')},
];

const IDLE: ReadonlyArray<Column<HookRow>> = [
  {title: 'STATE', cell: ({idle}) => idle ?? ''},
  {title: 'FILE', cell: ({origins}) => [...origins.values()].map(({file}) => file).join(', '), shrinks: true},
];

function* lines({rows, idle}: HooksReport, width: number): Generator<string> {
  const filled = FIGURES.filter(({cell}) => rows.some((row) => cell(row)));
  yield* rows.length > 0 ? table(rows, [...NAMES, ...filled], width) : ['No hook runs.'];
  const note = inferenceNote(sumFigures(rows));
  if (note) yield* ['', note];
  if (idle.length > 0) yield* ['', 'Configured, with no run:', ...table(idle, [...NAMES, ...IDLE], width)];
}

export const run: Command = async ({history, selection, flags: {sort = 'event', json, all}}) => {
  const report = await hooksReport(await history(), selection, Boolean(all) || !json);
  const rows = sortRows(report.rows, sort);
  const idle = sortRows(report.idle, 'event');
  return {json: () => [...rows, ...idle].map(rowJson), text: (width) => lines({rows, idle}, width)};
};
