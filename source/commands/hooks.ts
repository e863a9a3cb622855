import {addedText, figureNotes, GUESS_HEADING, timedText} from '../analysis/hooks/figure-text.js';
import {sortRows} from '../analysis/hooks/hook-order.js';
import {isOnlyGuessed, percentile, rowLabel, sumFigures, type HookRow} from '../analysis/hooks/hook-rows.js';
import {hooksReport, type HooksReport} from '../analysis/hooks/hooks-report.js';
import {rollUp, type HookAxis} from '../analysis/hooks/roll-ups.js';
import {formatBytes, formatDuration} from '../base/text/format.js';
import {type Command} from './command.js';
import {figure, table, type Column} from './table.js';

const rowJson = (row: HookRow): object => ({
  event: row.event,
  matcher: row.matcher,
  script: row.script,
  plugin: row.plugin,
  commands: [...row.commands],
  observed: row.observed,
  inferred: row.inferred,
  inferredFromNewerSettings: row.inferredFromNewerSettings,
  blocks: row.blocks,
  errors: row.errors,
  timeouts: row.timeouts,
  addedMs: row.addedMs,
  contextBytes: row.contextBytes,
  timedRuns: row.durations.length,
  p50Ms: percentile(row.durations, 0.5),
  p95Ms: percentile(row.durations, 0.95),
  configured: [...row.origins.values()],
  idle: row.idle,
  offBecause: row.offBecause,
  days: [...row.days.keys()].sort().map((day) => ({day, ...row.days.get(day)})),
});

const blankIfZero = (title: string, cell: Column<HookRow>['cell']): Column<HookRow> =>
  figure(title, (row) => cell(row) || '');

const MATCHER: Column<HookRow> = {title: 'MATCHER', cell: ({matcher}) => matcher, shrinks: true};
const SCRIPT: Column<HookRow> = {title: 'SCRIPT', cell: (row) => rowLabel(row).slice(0, 80), shrinks: true};
const NAMES = [MATCHER, SCRIPT];
const GUESSED = blankIfZero('?GUESSED', ({inferredFromNewerSettings: runs}) => runs && `?${runs}`);

const FIGURES = [
  blankIfZero('SEEN', ({observed}) => observed),
  blankIfZero('~INFERRED', ({inferred}) => inferred && `~${inferred}`),
  GUESSED,
  blankIfZero('BLOCKS', ({blocks}) => blocks),
  blankIfZero('ERRORS', ({errors}) => errors),
  blankIfZero('TIMEOUTS', ({timeouts}) => timeouts),
  blankIfZero('TIMED', timedText),
  blankIfZero('P50', ({durations}) => formatDuration(percentile(durations, 0.5))),
  blankIfZero('P95', ({durations}) => formatDuration(percentile(durations, 0.95))),
  blankIfZero('ADDED', addedText),
  blankIfZero('CONTEXT', ({contextBytes}) => contextBytes && formatBytes(contextBytes)),
  {title: 'SCOPE', cell: ({origins}: HookRow) => [...new Set([...origins.values()].map(({scope}) => scope))].join(',')},
];

const IDLE: ReadonlyArray<Column<HookRow>> = [
  {title: 'STATE', cell: ({idle}) => idle ?? ''},
  {title: 'FILE', cell: ({origins}) => [...origins.values()].map(({file}) => file).join(', '), shrinks: true},
];

function* lines(
  {rows, guessed, idle}: Omit<HooksReport, 'wasInPlace'>,
  width: number,
  axis?: HookAxis,
): Generator<string> {
  const names = axis
    ? [
        {...SCRIPT, title: axis.toUpperCase()},
        {...MATCHER, title: 'EVENTS'},
      ]
    : NAMES;
  const filled = FIGURES.filter(({cell}) => rows.some((row) => cell(row)));
  yield* rows.length > 0 ? table(rows, [...names, ...filled], width) : ['No hook runs.'];
  const notes = figureNotes(sumFigures(rows));
  if (notes.length > 0) yield* ['', ...notes];
  if (guessed.length > 0) yield* ['', `${GUESS_HEADING}:`, ...table(guessed, [...names, GUESSED], width)];
  if (idle.length > 0) yield* ['', 'Configured, with no run:', ...table(idle, [...NAMES, ...IDLE], width)];
}

export const run: Command = async ({history, selection, flags}) => {
  const {hookAxis: axis, sort = axis ? 'time' : 'event', json, all} = flags;
  const report = await hooksReport(await history(), selection, Boolean(all) || !json);
  const grouped = axis ? rollUp([...report.rows, ...report.guessed], axis) : [...report.rows, ...report.guessed];
  const rows = sortRows(
    grouped.filter((row) => !isOnlyGuessed(row)),
    sort,
  );
  const guessed = sortRows(grouped.filter(isOnlyGuessed), 'event');
  const idle = sortRows(report.idle, 'event');
  return {
    json: () => [...rows, ...guessed, ...idle].map(rowJson),
    text: (width) => lines({rows, guessed, idle}, width, axis),
  };
};
