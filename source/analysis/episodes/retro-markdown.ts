import {plural} from '../../base/text/format.js';
import {dayAndMinute} from '../../base/time.js';
import {type ChangePoint} from './change-point.js';
import {affectedBy} from './change-points.js';
import {beforeAndAfter, changeOf, changesAt, changeText, MEASURES, splitAt} from './compare.js';
import {OUTCOMES} from './episode.js';
import {axisSpec, evidenceBuckets, foldThin, isComparable, isThin, labelled, type Bucket} from './factors.js';
import {actionsOf, observationText, PATTERN_SESSIONS} from './insights.js';
import {HEURISTIC_NOTE, NO_ACTION, outcomeLabel, sampleText, SETBACK_NOTE} from './labels.js';
import {type RetroSet} from './load-retro.js';
import {escaped, paragraph, table, type Cells} from './markdown-table.js';
import {type ScriptFigures} from './retro-figures.js';
import {missedEpisodes, scriptFigures, TOP_SCRIPTS, type Retro} from './retro.js';
import {setbacks, shareText, THIN_BELOW} from './shares.js';

type Points = Pick<RetroSet, 'points' | 'compare'>;
type Section = (retro: Retro, points: Points) => Iterable<string>;

const LATEST_MISSES = 20;
const LATEST_POINTS = 10;

/** Outcome counts, or with a point to `compare` at, each side's size and setbacks. */
function bucketTable(title: string, buckets: readonly Bucket[], compare: ChangePoint | undefined): string[] {
  if (!compare) {
    const rows = foldThin(buckets).map((bucket) => [
      bucket.name + (isThin(bucket) && !bucket.parts ? ' (thin)' : ''),
      bucket.episodes.length,
      ...OUTCOMES.map((outcome) => bucket.outcomes[outcome] ?? 0),
      shareText(setbacks(bucket)),
    ]);
    return table([title, 'n', ...OUTCOMES.map(outcomeLabel), 'setbacks'], rows);
  }
  const rows = foldThin(buckets).map((bucket) => [
    bucket.name,
    ...beforeAndAfter(bucket, compare.at).flatMap((side) => [side.episodes.length, shareText(setbacks(side))]),
    changeOf('setbacks', bucket.episodes, compare.at).verdict,
  ]);
  return table([title, 'n before', 'setbacks', 'n after', 'setbacks', 'change'], rows);
}

const verdict: Section = function* ({all}, {compare}) {
  if (!compare) return;
  yield* paragraph('## Did the change help?');
  const what = compare.kind === 'date' ? '' : `: ${escaped(compare.title)}`;
  yield* paragraph(`Before and after ${dayAndMinute(compare.at)}${what}.`);
  yield* changesAt(all.episodes, compare.at).map((change) => `- ${changeText(change)}`);
  if (compare.details.length > 0) yield `- Changed: ${escaped(compare.details.join(', '))}`;
  yield '';
};

const whatToDo: Section = function* ({insights}) {
  const actions = actionsOf(insights);
  yield* paragraph('## What to do');
  yield* actions.map((own, index) => `${index + 1}. **${escaped(own.advice)}** ${escaped(observationText(own))}`);
  yield* actions.length > 0 ? [''] : paragraph(NO_ACTION);
};

const observed: Section = function* ({all, v1Skipped, observerErrors}) {
  yield* paragraph('## What was observed');
  yield `- ${sampleText(all.episodes)}.`;
  for (const outcome of OUTCOMES) {
    const reasons = evidenceBuckets(all.episodes, outcome).map(({name, episodes}) => `${name} ${episodes.length}`);
    if (reasons.length > 0) yield `- ${all.outcomes[outcome]} ${outcomeLabel(outcome)}: ${reasons.join(', ')}.`;
  }
  if (v1Skipped > 0) yield `- Left out: ${plural(v1Skipped, 'episode')} of schema 1.`;
  if (observerErrors > 0) yield `- The episode writer failed ${plural(observerErrors, 'time')}.`;
  yield* ['', ...paragraph(HEURISTIC_NOTE)];
};

const changes: Section = function* ({all}, {points, compare}) {
  if (compare || points.length === 0) return;
  yield* paragraph('## Changes to compare around');
  yield* paragraph('Each figure is before → after. `retro --compare NAME` gives the whole comparison.');
  const rows = points.slice(0, LATEST_POINTS).map((point) => {
    const moves = changesAt(affectedBy(point, all.episodes), point.at);
    return [
      point.name,
      point.title,
      ...moves.map(({before, after}) => `${before.text} → ${after.text}`),
      moves[0]!.verdict,
    ];
  });
  yield* table(['Name', 'What changed', ...Object.values(MEASURES).map(({title}) => title), 'Setbacks are'], rows);
};

const matrix: Section = function* ({all, factors}, {compare}) {
  yield* paragraph('## Factor matrix');
  yield* paragraph(`${SETBACK_NOTE} A group with fewer than ${THIN_BELOW} known outcomes is thin.`);
  yield* bucketTable('Episodes', [all], compare);
  for (const factor of factors.filter(isComparable))
    yield* bucketTable(axisSpec(factor.axis).title, labelled(factor), compare);
  const rest = factors.filter((factor) => !isComparable(factor)).map(({axis}) => axisSpec(axis).title);
  if (rest.length > 0) yield* paragraph(`Too few turns, or too alike, to compare by: ${rest.join(', ')}.`);
};

const hookScripts: Section = function* ({scripts}, {compare}) {
  yield* paragraph('## Hook script breakdown');
  if (scripts.length === 0) return yield* paragraph('No hook script was seen or inferred.');
  const top = scripts.slice(0, TOP_SCRIPTS);
  const figures = (own?: ScriptFigures): Cells =>
    [own?.observed, own?.inferred, own?.blocks, own?.errors, own?.episodes.length].map((count) => count ?? 0);
  const rows = top.flatMap((script) => {
    const mark = script.enforcesDiscipline ? 'yes' : '';
    if (!compare) return [[script.label, ...figures(script), mark]];
    return splitAt(script.episodes, compare.at).map((side, index) => [
      `${script.label}, ${index === 0 ? 'before' : 'after'}`,
      ...figures(scriptFigures(side).find((own) => own.script === script.script)),
      mark,
    ]);
  });
  yield* paragraph(`The top ${top.length} of ${scripts.length}. Inferred runs left no record, and come from settings.`);
  yield* table(['Script', 'observed', 'inferred', 'blocks', 'errors', 'episodes', 'discipline'], rows);
};

const missedActivations: Section = function* (retro, {compare}) {
  yield* paragraph('## Missed activations');
  const missed = missedEpisodes(retro);
  if (missed.length === 0) {
    yield* paragraph('None: no classification map recommends a skill for a turn that used none.');
  } else {
    yield* paragraph(
      `${plural(missed.length, 'turn')} used no skill though the map recommends one. That is a signal, not a violation.`,
    );
    yield* bucketTable('Recommended', retro.missed, compare);
    if (missed.length > LATEST_MISSES) yield* paragraph(`The last ${LATEST_MISSES}; \`episodes --missed\` lists all.`);
    const rows = missed
      .slice(-LATEST_MISSES)
      .map((own) => [
        dayAndMinute(own.startedAt),
        own.sessionId,
        own.taskClass,
        own.recommended!,
        outcomeLabel(own.outcome),
      ]);
    yield* table(['Started', 'session', 'class', 'recommended', 'outcome'], rows);
  }
  if (retro.suggested.length === 0) return;
  yield* paragraph('Inferred by the router, for turns with no skill in projects with no map:');
  yield* bucketTable('Suggested skill', retro.suggested, compare);
};

const interpretation: Section = function* ({insights}) {
  const actions = new Set(actionsOf(insights));
  yield* paragraph('## Interpretation');
  yield* paragraph('What to do, above, and what follows here rest on associations, not on proven causes.');
  for (const isPattern of [true, false]) {
    const own = insights.filter((insight) => insight.isPattern === isPattern && !actions.has(insight));
    if (own.length === 0) continue;
    yield* paragraph(
      isPattern ? '### More patterns across sessions' : `### Single events (under ${PATTERN_SESSIONS} sessions)`,
    );
    yield* [...own.map((insight) => `- ${escaped(`${observationText(insight)} ${insight.advice}`)}`), ''];
  }
};

const SECTIONS = [verdict, whatToDo, observed, changes, matrix, hookScripts, missedActivations, interpretation];

/** With a point to `compare` at, every table sets the episodes before it beside those from it on. */
export function* retroMarkdown(retro: Retro, points: Points): Generator<string> {
  yield* paragraph('# Retrospective');
  for (const section of retro.all.episodes.length > 0 ? SECTIONS : [observed]) yield* section(retro, points);
}
