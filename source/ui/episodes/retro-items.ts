import {OUTCOMES} from '../../analysis/episodes/episode.js';
import * as factors from '../../analysis/episodes/factors.js';
import {actionsOf} from '../../analysis/episodes/insights.js';
import {NO_ACTION, outcomeLabel, SETBACK_NOTE} from '../../analysis/episodes/labels.js';
import {type ScriptFigures} from '../../analysis/episodes/retro-figures.js';
import {TOP_SCRIPTS, type Retro} from '../../analysis/episodes/retro.js';
import {plural} from '../../base/text/format.js';
import {type Column} from '../columns.js';
import {fit, span} from '../line.js';
import {type Item} from '../page.js';
import {bucketColumns, type BucketView} from './bucket-columns.js';
import {evidencePage} from './episode-list.js';
import {insightItems} from './insight-items.js';
import {OUTCOME_STYLES} from './outcome-styles.js';
import {figure, foldItem, listPage, noteItems, tableItems, titleItems} from './sections.js';

function bucketItems(title: string, buckets: readonly factors.Bucket[], view: BucketView, isFolded = true): Item[] {
  const {outcome} = view;
  const rows = isFolded ? factors.foldThin(buckets) : buckets;
  return tableItems(rows, bucketColumns(title, view), view.width, ({name, episodes, parts}) => ({
    key: `${title} ${parts ? 'thin' : name}`,
    open() {
      if (parts) return listPage(title, (width) => bucketItems(title, parts, {...view, width}, false).slice(1));
      const label = `${title}: ${name}${outcome ? `, ${outcomeLabel(outcome)}` : ''}`;
      return {
        page: evidencePage(
          label,
          episodes.filter((episode) => !outcome || episode.outcome === outcome),
        ),
      };
    },
  }));
}

export function factorItems({factors: all}: Retro, view: BucketView): Item[] {
  const items = (factor: factors.Factor, width: number, isFolded: boolean): Item[] =>
    bucketItems(factors.axisSpec(factor.axis).title, factors.labelled(factor), {...view, width}, isFolded);
  const rest = all.filter((factor) => factor.buckets.length > 1 && !factors.isComparable(factor));
  const unfolded = (width: number): Item[] => rest.flatMap((factor) => items(factor, width, false)).slice(1);
  return [
    ...all.filter(factors.isComparable).flatMap((factor) => items(factor, view.width, true)),
    ...(rest.length > 0
      ? [{line: []}, foldItem(`${plural(rest.length, 'factor')} with too few turns to compare`, unfolded)]
      : []),
  ];
}

export function actionItems({insights}: Retro, width: number): Item[] {
  const actions = actionsOf(insights);
  const rest = insights.filter((insight) => !actions.includes(insight));
  return [
    ...titleItems('What to do').slice(1),
    ...(actions.length > 0 ? insightItems(actions, width) : noteItems(NO_ACTION, width)),
    ...(rest.length > 0
      ? [foldItem(`${rest.length} more, seen in fewer sessions`, (room) => insightItems(rest, room))]
      : []),
  ];
}

/** The bar of all turns, and a row for each outcome with the evidence that it rests on. */
export function outcomeItems({all}: Retro, view: BucketView): Item[] {
  const rows = OUTCOMES.flatMap((outcome): Item[] => {
    const reasons = factors.evidenceBuckets(all.episodes, outcome);
    const {fill, tone} = OUTCOME_STYLES[outcome];
    const text = reasons.map(({name, episodes}) => `${name} ${episodes.length}`).join(', ');
    const label = `${fill} ${outcomeLabel(outcome).padEnd(12)} ${String(all.outcomes[outcome]).padStart(5)}  `;
    const open: Item['open'] = () => ({
      page: evidencePage(
        outcomeLabel(outcome),
        all.episodes.filter((own) => own.outcome === outcome),
      ),
    });
    return reasons.length > 0
      ? [{key: outcome, line: fit([span(label, tone), span(text, 'muted')], view.width), open}]
      : [];
  });
  return [...bucketItems('How turns ended', [all], view), ...rows, ...noteItems(SETBACK_NOTE, view.width)];
}

const scriptColumns: ReadonlyArray<Column<ScriptFigures>> = [
  {title: 'Hook script breakdown', cell: ({label}) => label},
  figure('seen', 6, ({observed}) => String(observed)),
  figure('~inferred', 9, ({inferred}) => span(inferred > 0 ? `~${inferred}` : '', 'inferred')),
  figure('blocks', 6, ({blocks}) => String(blocks)),
  figure('errors', 6, ({errors}) => span(String(errors), errors > 0 ? 'bad' : undefined)),
  figure('turns', 8, ({episodes}) => String(episodes.length), 100),
  figure('', 10, ({enforcesDiscipline}) => span(enforcesDiscipline ? 'discipline' : '', 'hook')),
];

export const scriptItems = ({scripts}: Retro, width: number): Item[] =>
  tableItems(scripts.slice(0, TOP_SCRIPTS), scriptColumns, width, ({script, label, episodes}) => ({
    key: script,
    open: () => ({page: evidencePage(label, episodes)}),
  }));

export const missedItems = ({missed, suggested}: Retro, view: BucketView): Item[] => [
  ...bucketItems('Missed activations', missed, view),
  ...bucketItems('~Suggested, not used', suggested, view),
];
