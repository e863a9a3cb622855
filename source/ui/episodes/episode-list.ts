import {isAnalysed, promptFinder, type JudgedEpisode, type PromptFinder} from '../../analysis/episodes/episode-set.js';
import {OUTCOMES} from '../../analysis/episodes/episode.js';
import {evidenceText} from '../../analysis/episodes/evidence.js';
import * as labels from '../../analysis/episodes/labels.js';
import {projectName} from '../../analysis/selection.js';
import {safeLine} from '../../base/text/terminal-text.js';
import {dayAndMinute} from '../../base/time.js';
import {columnLayout, type Column} from '../columns.js';
import {span} from '../line.js';
import {type Page, type PageContent} from '../page.js';
import {OUTCOME_STYLES} from './outcome-styles.js';
import {warningLines} from './sections.js';

export type EpisodeMode = {
  readonly name: string;
  readonly episodes: readonly JudgedEpisode[];
  /** Says why the list may be empty. */
  readonly none?: string;
  /** A column to show in place of the outcome, which leaves the prompt its room. */
  readonly column?: Column<JudgedEpisode>;
};

const WIDE = 120;

function outcomeColumn(isWide: boolean): Column<JudgedEpisode> {
  const cell: Column<JudgedEpisode>['cell'] = (episode) => {
    if (!isAnalysed(episode)) return span(labels.outcomeText(episode), 'muted');
    const {fill, tone} = OUTCOME_STYLES[episode.outcome];
    const evidence = evidenceText(episode.evidence);
    return isWide
      ? [span(labels.outcomeLabel(episode.outcome).padEnd(13), tone), span(evidence, 'muted')]
      : span(`${fill} ${evidence}`, tone);
  };
  return {title: isWide ? '~outcome     evidence' : '~outcome', width: isWide ? 29 : 18, cell};
}

function columnsFor(
  {episodes, column}: EpisodeMode,
  promptOf: PromptFinder,
  width: number,
): Array<Column<JudgedEpisode>> {
  const isWide = width >= WIDE;
  const columns: Array<Column<JudgedEpisode> | false> = [
    {
      title: isWide ? 'started' : 'day',
      width: isWide ? 11 : 5,
      cell: ({startedAt}) => span(dayAndMinute(startedAt).slice(5, isWide ? undefined : 10), 'muted'),
    },
    episodes.some(({project}) => project !== episodes[0]!.project) && {
      title: 'repository',
      width: 12,
      needs: 140,
      cell: ({project, repository}) => projectName(repository ?? project),
    },
    {title: 'class', width: isWide ? 11 : 8, cell: ({taskClass}) => taskClass},
    column ?? outcomeColumn(isWide),
    {
      title: 'prompt',
      cell(episode) {
        const [skill, prompt] = [safeLine(labels.skillText(episode)), promptOf(episode)];
        const text = prompt === undefined ? span('known from an episode file', 'muted') : span(safeLine(prompt));
        // A typed command already names its skill.
        return skill && !prompt?.includes(skill) ? [span(`[${skill}] `, 'accent'), text] : text;
      },
    },
  ];
  return columns.filter((own) => own !== false);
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
      const {heading, line} = columnLayout(columnsFor(modes[mode]!, promptOf, width), width);
      const note = width >= 150 ? `. ${labels.HEURISTIC_NOTE}` : ' · ~ is inferred';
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
export function evidencePage(title: string, episodes: readonly JudgedEpisode[], column?: EpisodeMode['column']): Page {
  return {
    title: safeLine(title),
    async load({history, selection}) {
      const byOutcome = OUTCOMES.map((outcome) => ({
        name: labels.outcomeLabel(outcome),
        episodes: episodes.filter((episode) => episode.outcome === outcome),
      })).filter((mode) => mode.episodes.length > 0);
      const modes = [{name: 'all outcomes', episodes, column}, ...(byOutcome.length > 1 ? byOutcome : [])];
      return episodeList(modes, await promptFinder(history, selection));
    },
  };
}
