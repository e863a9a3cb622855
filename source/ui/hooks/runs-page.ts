import {figureNotes} from '../../analysis/hooks/figure-text.js';
import {rowLabel, sumFigures, type HookRow} from '../../analysis/hooks/hook-rows.js';
import {type ListedRun} from '../../analysis/hooks/run-list.js';
import {formatBytes, formatDuration} from '../../base/text/format.js';
import {pad, safeLine} from '../../base/text/terminal-text.js';
import {localDay, localTime} from '../../base/time.js';
import {type HookOutcome} from '../../formats/hooks/bodies.js';
import {columnLayout, type Column} from '../columns.js';
import {span, type Line, type Tone} from '../line.js';
import {type Item, type Page, type PageContext} from '../page.js';
import {figuresLine, hasTrends, lastDayOf, trend} from './hook-columns.js';

/** From the least to the most worth a look. */
const OUTCOME_TONES: Readonly<Record<HookOutcome, Tone>> = {
  started: 'muted',
  ok: 'good',
  cancelled: 'warning',
  blocked: 'warning',
  timeout: 'bad',
  error: 'bad',
};

/** Each order's measure; the largest comes first, and then the newest. */
const ORDERS: ReadonlyArray<readonly [string, (listed: ListedRun) => number]> = [
  ['slowest', ({run}) => (run ? (run.durationMs ?? -1) : -2)],
  ['newest', () => 0],
  ['failures first', ({run}) => Object.keys(OUTCOME_TONES).indexOf(run?.outcome ?? '')],
];

const IDLE_REASONS = {
  disabled: 'Settings switch this hook off.',
  'never seen': 'Nothing in these sessions matched this hook.',
  'not visible': 'Transcripts do not show this event. The recorder (observer-tui install) or a debug log would.',
};

const MOST_DEFINITIONS_SHOWN = 2;

const labelled = (label: string, text: string, tone?: Tone): Line => [
  span(pad(label, 11), 'muted'),
  span(safeLine(text), tone),
];

function overview(rows: readonly HookRow[]): Line[] {
  const figures = sumFigures(rows);
  const lastDay = lastDayOf(figures);
  const only = rows.length === 1 ? rows[0] : undefined;
  const lines: Line[] = [
    ...[...(only?.commands ?? [])]
      .slice(0, MOST_DEFINITIONS_SHOWN)
      .map((command) => labelled('command', command, 'code')),
    ...[...(only?.origins.values() ?? [])]
      .slice(0, MOST_DEFINITIONS_SHOWN)
      .map(({pattern, scope, file}) => labelled('configured', `${pattern || '*'} · ${scope} · ${file}`)),
    figuresLine(figures, ['seen', 'inferred', 'guessed', 'blocks', 'errors', 'timeouts']),
    figuresLine(figures, ['timed', 'p50', 'p95', 'added', 'context']),
    lastDay && hasTrends([figures], lastDay, 30)
      ? [...labelled('by day', ''), trend(figures, lastDay, 30), span(` to ${lastDay}`, 'muted')]
      : [],
    ...figureNotes(figures).map((note) => [span(note, 'muted')]),
  ];
  return lines.filter((line) => line.length > 0);
}

function outputItems({run}: ListedRun): Item[] {
  if (!run) return [];
  const {message, stdout, stderr, context, contextBytes = 0} = run;
  const texts: ReadonlyArray<readonly [string, string | undefined, Tone?]> = [
    [run.outcome === 'blocked' ? 'reason' : 'message', message, 'warning'],
    ['stderr', stderr === message ? undefined : stderr, 'warning'],
    ['injected', context && `${formatBytes(contextBytes)}: ${context}`, 'hook'],
    ['stdout', stdout === context ? undefined : stdout, 'muted'],
  ];
  return texts.flatMap(([label, text, tone]) => (text ? {line: () => labelled(`  ${label}`, text, tone)} : []));
}

function runColumns(rows: readonly HookRow[], titles: ReadonlyMap<string, string>): Array<Column<ListedRun>> {
  const labels = new Map(rows.map((row) => [row.script, rowLabel(row)]));
  const script: Column<ListedRun> = {title: 'script', cell: (listed) => labels.get(listed.script)!};
  return [
    {title: 'when', width: 19, cell: ({at}) => (at === undefined ? '' : `${localDay(at)} ${localTime(at)}`)},
    {
      title: 'outcome',
      width: 9,
      cell: ({run, isGuess}) =>
        run
          ? span(run.outcome, OUTCOME_TONES[run.outcome])
          : isGuess
            ? span('?guessed', 'muted')
            : span('~inferred', 'inferred'),
    },
    {title: 'took', width: 6, align: 'right', cell: ({run}) => formatDuration(run?.durationMs)},
    {title: 'exit', width: 4, align: 'right', cell: ({run}) => String(run?.exitCode ?? '')},
    ...(labels.size > 1 ? [script] : []),
    {
      title: 'session',
      needs: labels.size > 1 ? 100 : 0,
      cell: ({sessionId, agentId}) => `${titles.get(sessionId) ?? sessionId}${agentId ? ' › subagent' : ''}`,
    },
  ];
}

export type RunSource = (context: PageContext, rows: readonly HookRow[]) => Promise<ListedRun[]>;

/** The runs behind some rows of a hooks table. Each opens its place in the timeline. */
export const runsPage = (title: string, rows: readonly HookRow[], source: RunSource): Page => ({
  title: safeLine(title, 100),
  async load(context) {
    const runs = rows[0]?.idle ? [] : await source(context, rows);
    const titles = new Map((await context.history.sessions()).map((session) => [session.id, session.title]));
    const header = overview(rows);
    return {
      modes: ORDERS.map(([name]) => name),
      empty: rows[0]?.idle
        ? safeLine(rows[0].offBecause ?? IDLE_REASONS[rows[0].idle])
        : 'Episode files count these runs, and do not list them.',
      layout(width, mode) {
        const {heading, line} = columnLayout(runColumns(rows, titles), width);
        const [, measure] = ORDERS[mode]!;
        const items = runs
          .toSorted((a, b) => measure(b) - measure(a))
          .flatMap((listed): Item[] => {
            const {sessionId, agentId, source: place, at, matcher, script} = listed;
            const key = `${place.file}:${place.line} ${matcher} ${script}`;
            const open: Item['open'] = () => ({place: {sessionId, agentId, source: place, at}});
            return [{key, line: () => line(listed), open}, ...outputItems(listed)];
          });
        return {header: runs.length > 0 ? [...header, heading] : header, items};
      },
    };
  },
});

export const runsPageOf = (row: HookRow, source: RunSource): Page =>
  runsPage(`${row.matcher} → ${rowLabel(row)}`, [row], source);
