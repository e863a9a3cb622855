import {verdictOf} from '../../analysis/episodes/compare.js';
import {loadEpisodes} from '../../analysis/episodes/episode-set.js';
import {OUTCOMES} from '../../analysis/episodes/episode.js';
import {axisSpec, bucketLabel, type Bucket} from '../../analysis/episodes/factors.js';
import {insightText, type Insight} from '../../analysis/episodes/insights.js';
import {outcomeLabel, sampleText} from '../../analysis/episodes/labels.js';
import {retroOf, TOP_SCRIPTS, type Retro, type ScriptFigures} from '../../analysis/episodes/retro.js';
import {dayAndMinute, requireMoment} from '../../base/time.js';
import {type Column} from '../columns.js';
import {span} from '../line.js';
import {type Item, type Page} from '../page.js';
import {hang, plain} from '../reading/wrap.js';
import {bucketColumns, legend, type BucketView} from './bucket-columns.js';
import {evidencePage} from './episode-list.js';
import {figure, noteItems, tableItems, titleItems, warningLines} from './sections.js';

function bucketItems(title: string, buckets: readonly Bucket[], view: BucketView): Item[] {
  const {outcome} = view;
  return tableItems(buckets, bucketColumns(title, view), view.width, ({name, episodes}) => {
    const label = `${title}: ${name}${outcome ? `, ${outcomeLabel(outcome)}` : ''}`;
    const cell = (): Bucket['episodes'] => episodes.filter((episode) => !outcome || episode.outcome === outcome);
    return {key: `${title} ${name}`, open: () => ({page: evidencePage(label, cell())})};
  });
}

const scriptColumns: ReadonlyArray<Column<ScriptFigures>> = [
  {title: 'Hook script breakdown', cell: ({label}) => label},
  figure('seen', 6, ({observed}) => String(observed)),
  figure('~inferred', 9, ({inferred}) => span(inferred > 0 ? `~${inferred}` : '', 'inferred')),
  figure('blocks', 6, ({blocks}) => String(blocks)),
  figure('errors', 6, ({errors}) => span(String(errors), errors > 0 ? 'bad' : undefined)),
  figure('episodes', 8, ({episodes}) => String(episodes.length), 100),
  figure('', 10, ({enforcesDiscipline}) => span(enforcesDiscipline ? 'discipline' : '', 'hook')),
];

function insightItems(title: string, insights: readonly Insight[], width: number): Item[] {
  const items = insights.flatMap((insight) => {
    const open: Item['open'] = () => ({page: evidencePage(insight.observation, insight.episodes)});
    const lines = hang(span('• ', 'accent'), width, (room) => plain()(insightText(insight), room));
    return lines.map((line, index) => (index === 0 ? {line, open, key: insight.observation} : {line}));
  });
  return items.length > 0 ? [...titleItems(title), ...items] : [];
}

function retroItems(retro: Retro, view: BucketView): Item[] {
  const {width} = view;
  const insights = (isPattern: boolean): Insight[] => retro.insights.filter((own) => own.isPattern === isPattern);
  const noneMissed = 'None: no direct turn had a live node in a classification map.';
  return [
    ...bucketItems('Episodes', [retro.all], view).slice(1),
    ...noteItems('Setbacks: corrected or interrupted, of the turns with a known outcome.', width),
    ...insightItems('Interpretation: patterns across sessions', insights(true), width),
    ...retro.factors.flatMap(({axis, buckets}) => {
      const labelled = buckets.map((bucket) => ({...bucket, name: bucketLabel(axis, bucket.name)}));
      return buckets.length > 1 ? bucketItems(axisSpec(axis).title, labelled, view) : [];
    }),
    ...tableItems(retro.scripts.slice(0, TOP_SCRIPTS), scriptColumns, width, ({script, label, episodes}) => ({
      key: script,
      open: () => ({page: evidencePage(label, episodes)}),
    })),
    ...(retro.missed.length > 0
      ? bucketItems('Missed activations', retro.missed, view)
      : [...titleItems('Missed activations'), ...noteItems(noneMissed, width)]),
    ...bucketItems('~Router suggestions', retro.suggested, view),
    ...insightItems('Interpretation: single events', insights(false), width),
  ];
}

export const retroPage: Page = {
  title: 'Retrospective',
  async load({history, selection, flags}) {
    const compare = flags.compare === undefined ? undefined : requireMoment('--compare', flags.compare, 'start');
    const set = await loadEpisodes(history, selection, flags);
    const retro = retroOf(set, flags.discipline);
    return {
      modes: compare === undefined ? ['all outcomes', ...OUTCOMES.map(outcomeLabel)] : undefined,
      empty: 'No episodes here.',
      layout(width, mode) {
        const warnings = warningLines(set.warnings, width);
        if (retro.all.episodes.length === 0) return {header: warnings, items: []};
        const key =
          compare === undefined
            ? [legend()]
            : plain()(`At ${dayAndMinute(compare)}. ${verdictOf(retro.all, compare)}`, width);
        return {
          header: [[span(sampleText(retro.all.episodes)), span(' · outcomes inferred', 'muted')], ...key, ...warnings],
          items: retroItems(retro, {width, compare, outcome: OUTCOMES[mode - 1]}),
        };
      },
    };
  },
};
