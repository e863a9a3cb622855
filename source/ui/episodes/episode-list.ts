import {promptFinder, type JudgedEpisode, type PromptFinder} from '../../analysis/episodes/episode-set.js';
import {DIRECT} from '../../session/episode-lines.js';
import {OUTCOMES, type Outcome} from '../../analysis/episodes/episode.js';
import * as labels from '../../analysis/episodes/labels.js';
import {projectName} from '../../analysis/selection.js';
import {safeLine} from '../../base/text/terminal-text.js';
import {dayAndMinute} from '../../base/time.js';
import {columnLayout, type Column} from '../columns.js';
import {span, type Tone} from '../line.js';
import {type Page, type PageContent} from '../page.js';
import {warningLines} from './sections.js';

export const OUTCOME_TONES: Readonly<Record<Outcome, Tone>> = {
  success: 'good',
  soft_success: 'tool',
  rework: 'bad',
  partial: 'warning',
  blocked: 'hook',
  unknown: 'muted',
};

/** `none` says why the list may be empty. */
export type EpisodeMode = {readonly name: string; readonly episodes: readonly JudgedEpisode[]; readonly none?: string};

const WIDE = 120;

function columnsFor(
  episodes: readonly JudgedEpisode[],
  promptOf: PromptFinder,
  width: number,
): Array<Column<JudgedEpisode>> {
  const isWide = width >= WIDE;
  const hasRecommendations = episodes.some((episode) => labels.recommendationText(episode));
  const columns: Array<Column<JudgedEpisode> | false> = [
    {
      title: isWide ? 'started' : 'day',
      width: isWide ? 16 : 5,
      cell: ({startedAt}) => span(dayAndMinute(startedAt).slice(...(isWide ? [] : [5, 10])), 'muted'),
    },
    {title: 'project', width: 14, needs: 140, cell: ({project}) => projectName(project)},
    {title: 'class', width: isWide ? 11 : 8, cell: ({taskClass}) => taskClass},
    {
      title: 'skill',
      width: isWide ? 18 : 10,
      cell: ({node}) => span(safeLine(node), node === DIRECT ? 'muted' : 'accent'),
    },
    hasRecommendations && {
      title: isWide ? 'recommended' : 'recomm.',
      width: isWide ? 14 : 9,
      cell: (episode) =>
        span(safeLine(labels.recommendationText(episode)), episode.recommended ? 'warning' : 'inferred'),
    },
    {
      title: '~outcome',
      width: 12,
      cell: (episode) => span(labels.outcomeText(episode), OUTCOME_TONES[episode.outcome]),
    },
    {title: 'calls', width: 5, align: 'right', cell: ({calls}) => String(calls)},
    isWide
      ? {
          title: 'hook scripts',
          width: Math.floor(width / 7),
          cell: (episode) => span(safeLine(labels.scriptsText(episode)), 'hook'),
        }
      : {title: 'hooks', width: 5, align: 'right', cell: ({scripts}) => span(String(scripts?.length ?? ''), 'hook')},
    {title: 'prompt', cell: (episode) => promptOf(episode) ?? span('episode file only', 'muted')},
  ];
  return columns.filter((column) => column !== false);
}

/** Lists of episodes, newest first, whose rows land on their turns. */
export function episodeList(
  modes: readonly EpisodeMode[],
  promptOf: PromptFinder,
  warnings: readonly string[] = [],
): PageContent {
  return {
    modes: modes.length > 1 ? modes.map(({name}) => name) : undefined,
    empty: 'No episodes here.',
    layout(width, mode) {
      const {episodes, none} = modes[mode]!;
      const notes = warningLines(warnings, width);
      if (episodes.length === 0) return {header: notes, items: none ? [{line: [span(none, 'muted')]}] : []};
      const {heading, line} = columnLayout(columnsFor(episodes, promptOf, width), width);
      const note = width >= WIDE ? `. ${labels.HEURISTIC_NOTE}` : ' · ~ is inferred';
      return {
        header: [[span(labels.sampleText(episodes)), span(note, 'muted')], ...notes, heading],
        items: episodes.toReversed().map((episode) => {
          const {sessionId, source, startedAt: at} = episode;
          return {
            key: `${sessionId} ${source.line}`,
            line: () => line(episode),
            open: () => ({place: {sessionId, source, at}}),
          };
        }),
      };
    },
  };
}

/** The episodes behind a figure, with a mode for each of their outcomes. */
export function evidencePage(title: string, episodes: readonly JudgedEpisode[]): Page {
  return {
    title: safeLine(title),
    async load({history, selection}) {
      const byOutcome = OUTCOMES.map((outcome) => ({
        name: labels.outcomeLabel(outcome),
        episodes: episodes.filter((episode) => episode.outcome === outcome),
      })).filter((mode) => mode.episodes.length > 0);
      const modes = [{name: 'all', episodes}, ...(byOutcome.length > 1 ? byOutcome : [])];
      return episodeList(modes, await promptFinder(history, selection));
    },
  };
}
