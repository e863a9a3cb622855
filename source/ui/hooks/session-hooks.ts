import {type History} from '../../analysis/history.js';
import {episodeFirings, isKnownByEpisodes} from '../../analysis/hooks/episode-tallies.js';
import {sortRows} from '../../analysis/hooks/hook-order.js';
import {hookRows, isOnlyGuessed, sumFigures, type HookRow} from '../../analysis/hooks/hook-rows.js';
import {hookTallies} from '../../analysis/hooks/hook-tallies.js';
import {listRuns} from '../../analysis/hooks/run-list.js';
import {runRecords} from '../../analysis/hooks/run-records.js';
import {plural} from '../../base/text/format.js';
import {safeLine} from '../../base/text/terminal-text.js';
import {type Configuration} from '../../formats/configuration.js';
import {isRecorderScript} from '../../session/hooks/script-name.js';
import {type Session} from '../../session/model.js';
import {columnLayout} from '../columns.js';
import {span} from '../line.js';
import {type Item, type PageContent} from '../page.js';
import {figureColumns, matcherAndScript, roomBeside, widestMatcher} from './hook-columns.js';
import {projectSightings} from './project-sightings.js';
import {runsPageOf, type RunSource} from './runs-page.js';

function paneTable(rows: readonly HookRow[], width: number): ReturnType<typeof columnLayout<HookRow>> {
  const counts = [
    'seen',
    'inferred',
    'guessed',
    'blocks',
    ...(width >= 110 ? (['errors', 'timeouts'] as const) : (['failed'] as const)),
  ] as const;
  const times =
    width >= 110 ? (['timed', 'p50', 'p95', 'added', 'context'] as const) : width >= 64 ? (['p95'] as const) : [];
  const figures = figureColumns([...counts, ...times], rows, width);
  const [cells, matcherCells] = [roomBeside(figures, width), widestMatcher(rows)];
  return columnLayout(
    [{title: 'matcher → script', cell: (row) => matcherAndScript(row, cells, matcherCells)}, ...figures],
    width,
  );
}

/** The pane beside a timeline: one session's own counts, with the records that a fork copied into it. */
export async function sessionHooks(
  session: Session,
  configuration: Configuration,
  history?: History,
): Promise<PageContent> {
  const {id: sessionId, project} = session;
  const context = {configuration, counts: () => true};
  const value = hookTallies(session, context);
  const hasGuesses = value.scripts.some(({isGuess}) => isGuess);
  const wasInPlace = hasGuesses && history && project ? await projectSightings(history, project) : undefined;
  // The recorder runs on every event, and would push the user's own hooks out of this short pane.
  const rows = sortRows(hookRows([{project, value}], wasInPlace), 'event').toSorted(
    (a, b) => Number(isRecorderScript(a.script)) - Number(isRecorderScript(b.script)),
  );
  const [counted, guessed] = [rows.filter((row) => !isOnlyGuessed(row)), rows.filter(isOnlyGuessed)];
  const {inferred, inferredFromNewerSettings} = sumFigures(counted);
  const source: RunSource = async (_, wanted) =>
    listRuns([{sessionId, project, value: runRecords(session, context)}], wanted, wasInPlace);
  const note = (text: string): Item => ({line: [span(text, 'muted')]});
  const firings = [...(isKnownByEpisodes(session) ? episodeFirings(session) : [])].map(([matcher, count]): Item => ({
    line: [span(safeLine(matcher), 'hook'), span(`  ${plural(count, 'firing')}`, 'muted')],
  }));
  return {
    empty:
      configuration.handlers.length > 0
        ? 'No configured hook matched this session.'
        : 'No hook left a record in this session.',
    layout(width) {
      const {heading, line} = paneTable(rows, width);
      const item = (row: HookRow): Item => ({
        key: `${row.matcher} ${row.script}`,
        line: () => line(row),
        open: () => ({page: runsPageOf(row, source)}),
      });
      return {
        header: rows.length > 0 ? [heading] : [],
        items: [
          ...counted.map(item),
          ...firings,
          ...(inferred > 0 ? [note('~ inferred: no run was logged')] : []),
          ...(inferredFromNewerSettings + guessed.length > 0 ? [note('? guessed from newer settings')] : []),
          ...guessed.map(item),
        ],
      };
    },
  };
}
