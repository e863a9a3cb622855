import {episodeHooks} from '../../analysis/hooks/episode-hooks.js';
import {sortRows} from '../../analysis/hooks/hook-order.js';
import {hookRows, sumFigures, type HookRow} from '../../analysis/hooks/hook-rows.js';
import {hookTallies} from '../../analysis/hooks/hook-tallies.js';
import {inferenceNote} from '../../analysis/hooks/hooks-report.js';
import {runRecords} from '../../analysis/hooks/run-records.js';
import {plural} from '../../base/text/format.js';
import {safeLine} from '../../base/text/terminal-text.js';
import {type Configuration} from '../../formats/configuration.js';
import {type Session} from '../../session/model.js';
import {columnLayout} from '../columns.js';
import {span, type Line} from '../line.js';
import {type Item, type PageContent} from '../page.js';
import {figureColumns, matcherAndScript, roomBeside, scriptText, widestMatcher} from './hook-columns.js';
import {runsPageOf, type RunSource} from './runs-page.js';

function paneTable(
  rows: readonly HookRow[],
  width: number,
  name: (row: HookRow, cells: number) => Line,
): ReturnType<typeof columnLayout<HookRow>> {
  const counts = ['seen', 'inferred', 'blocks', 'errors', 'timeouts'] as const;
  const times = width >= 110 ? (['p50', 'p95', 'added', 'context'] as const) : width >= 64 ? (['p95'] as const) : [];
  const figures = figureColumns([...counts, ...times], rows, width);
  const cells = roomBeside(figures, width);
  return columnLayout([{title: 'matcher → script', cell: (row) => name(row, cells)}, ...figures], width);
}

function fromEpisodes(session: Session): PageContent {
  const {firings, scripts} = episodeHooks(session);
  const matchers = [...firings].map(([matcher, count]): Item => ({
    line: [span(safeLine(matcher), 'hook'), span(`  ${plural(count, 'firing')}`, 'muted')],
  }));
  return {
    empty: 'Its episodes record no hooks.',
    layout(width) {
      const {heading, line} = paneTable(scripts, width, (row, cells) => [
        span('→ ', 'muted'),
        span(scriptText(row, cells - 2)),
      ]);
      const items = [...sortRows(scripts, 'runs').map((row) => ({line: line(row)})), ...matchers];
      return {header: items.length > 0 ? [heading] : [], items};
    },
  };
}

/** The pane beside a timeline: one session's own counts, with the records that a fork copied into it. */
export function sessionHooks(session: Session, configuration: Configuration): PageContent {
  if (session.episodeLines.length > 0 && !session.hasTranscript && session.events.length === 0)
    return fromEpisodes(session);
  const context = {configuration, counts: () => true};
  const rows = sortRows(hookRows([hookTallies(session, context)]), 'event');
  const note = inferenceNote(sumFigures(rows));
  const source: RunSource = async () => [{sessionId: session.id, value: runRecords(session, context)}];
  const matcherCells = widestMatcher(rows);
  return {
    empty:
      configuration.handlers.length > 0
        ? 'No configured hook matched this session.'
        : 'No hook left a record in this session.',
    layout(width) {
      const {heading, line} = paneTable(rows, width, (row, cells) => matcherAndScript(row, cells, matcherCells));
      const items = rows.map((row): Item => ({
        key: `${row.matcher} ${row.script}`,
        line: () => line(row),
        open: () => ({page: runsPageOf(row, source)}),
      }));
      return {
        header: rows.length > 0 ? [heading] : [],
        items: note ? [...items, {line: [span(note, 'inferred')]}] : items,
      };
    },
  };
}
