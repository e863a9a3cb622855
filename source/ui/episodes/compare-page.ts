import {type ChangePoint} from '../../analysis/episodes/change-point.js';
import {affectedBy, datePoint} from '../../analysis/episodes/change-points.js';
import {changeOf, changesAt, MEASURES, type Change, type MeasureName} from '../../analysis/episodes/compare.js';
import {isAnalysed, type EpisodeSet, type JudgedEpisode} from '../../analysis/episodes/episode-set.js';
import {sampleText} from '../../analysis/episodes/labels.js';
import {loadRetroSet} from '../../analysis/episodes/load-retro.js';
import {retroMarkdown} from '../../analysis/episodes/retro-markdown.js';
import {retroOf} from '../../analysis/episodes/retro.js';
import {spanOf} from '../../base/collections.js';
import {safeLine} from '../../base/text/terminal-text.js';
import {DAY_MS, dayAndMinute, localDay} from '../../base/time.js';
import {type Column} from '../columns.js';
import {span} from '../line.js';
import {type Item, type Page} from '../page.js';
import {evidencePage} from './episode-list.js';
import {verdictTone} from './outcome-styles.js';
import {factorItems} from './retro-items.js';
import {figure, noteItems, tableItems, warningLines} from './sections.js';

const changeColumns: ReadonlyArray<Column<Change>> = [
  {title: 'Did it help?', width: 18, cell: ({name}) => MEASURES[name].title},
  figure('before', 12, ({before}) => before.text),
  figure('after', 12, ({after}) => after.text),
  figure('turns', 13, ({before, after}) => span(`${before.turns.length} → ${after.turns.length}`, 'muted')),
  {title: '', cell: ({verdict}) => span(` ${verdict}`, verdictTone(verdict))},
];

/** The turns behind a measure, each with its side of the change and its own value. */
function turnsPage({name, before, after}: Change, at: number): Page {
  const {title, valueOf, format} = MEASURES[name];
  const cell = (episode: JudgedEpisode): string =>
    `${(episode.startedAt ?? 0) < at ? 'before' : 'after '} ${format(valueOf(episode)!, [episode])}`;
  const column = name === 'setbacks' ? undefined : {title: '', width: 16, cell};
  return evidencePage(title, [...before.turns, ...after.turns], column);
}

function pointPage(point: ChangePoint, set: EpisodeSet): Page {
  const {at, title, details} = point;
  const retro = retroOf({...set, episodes: affectedBy(point, set.episodes)});
  const changes = changesAt(retro.all.episodes, at);
  return {
    title: safeLine(title),
    load: async () => ({
      copy: () => [...retroMarkdown(retro, {points: [], compare: point})].join('\n'),
      layout: (width) => ({
        header: [
          [span(`Before and after ${dayAndMinute(at)}`), span(` · ${sampleText(retro.all.episodes, false)}`, 'muted')],
        ],
        items: [
          ...(details.length > 0 ? noteItems(`Changed: ${details.join(', ')}`, width) : []),
          ...tableItems(changes, changeColumns, width, (change) => ({
            key: change.name,
            open: () => ({page: turnsPage(change, at)}),
          })),
          ...factorItems(retro, {width, compare: at}),
        ],
      }),
    }),
  };
}

/** A table of changes, each with how the measures moved. A row opens the whole comparison. */
export function pointItems(points: readonly ChangePoint[], set: EpisodeSet, width: number): Item[] {
  const moved = (title: string, name: MeasureName, cells: number, needs?: number): Column<ChangePoint> =>
    figure(
      title,
      cells,
      (point) => {
        const {before, after, verdict} = changeOf(name, affectedBy(point, set.episodes), point.at);
        return span([before, after].map(({text}) => text.replace(/ of \d+$/, '')).join(' → '), verdictTone(verdict));
      },
      needs,
    );
  const verdictOf = (point: ChangePoint): string =>
    changeOf('setbacks', affectedBy(point, set.episodes), point.at).verdict;
  const columns: Array<Column<ChangePoint>> = [
    {
      title: 'Did the change help?',
      cell: ({at, title}) => [span(`${localDay(at).slice(5)} `, 'muted'), span(safeLine(title))],
    },
    moved('hook time a turn', 'hookMs', 16, 110),
    moved('blocks a turn', 'blocks', 13, 130),
    moved('cost a turn', 'costUsd', 17, 110),
    moved('setbacks', 'setbacks', 11),
    {title: '', width: 16, cell: (point) => span(verdictOf(point), verdictTone(verdictOf(point)))},
  ];
  return tableItems(points, columns, width, (point) => ({
    key: point.name,
    open: () => ({page: pointPage(point, set)}),
  }));
}

const SPANS = [
  ['the latest day', 1],
  ['the latest 7 days', 7],
  ['the latest 30 days', 30],
] as const;
const HOW_TO =
  "Hook changes appear here once the recorder has noted them, as do the folders in a project's improvements/.";

export const comparePage: Page = {
  title: 'Compare',
  async load({history, selection, flags}) {
    const set = await loadRetroSet(history, selection, {...flags, compare: undefined});
    const {startedAt: oldest = 0, endedAt: newest = 0} = spanOf(set.episodes.map(({startedAt}) => startedAt));
    const spans = SPANS.map(([title, days]) =>
      datePoint(title, newest - days * DAY_MS, `${title}, against all before`),
    ).filter(({at}) => at > oldest);
    return {
      empty: 'No episodes here.',
      layout: (width) => ({
        header: [
          [span(sampleText(set.episodes.filter(isAnalysed))), span(' · before → after', 'muted')],
          ...warningLines(set.warnings, width),
        ],
        items:
          set.episodes.length === 0
            ? []
            : [
                ...pointItems([...set.points, ...spans], set, width).slice(1),
                ...(set.points.length > 0 ? [] : [{line: []}, ...noteItems(HOW_TO, width)]),
              ],
      }),
    };
  },
};
