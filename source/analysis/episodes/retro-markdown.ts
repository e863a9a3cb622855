import {plural} from '../../base/text/format.js';
import {pad, safeLine, widthOf} from '../../base/text/terminal-text.js';
import {dayAndMinute} from '../../base/time.js';
import {beforeAndAfter, changeOf, splitAt, verdictOf} from './compare.js';
import {OUTCOMES} from './episode.js';
import {axisSpec, bucketLabel, type Bucket, type Factor} from './factors.js';
import {insightText, PATTERN_SESSIONS} from './insights.js';
import {HEURISTIC_NOTE, outcomeLabel, sampleText} from './labels.js';
import {missedEpisodes, scriptFigures, TOP_SCRIPTS, type Retro, type ScriptFigures} from './retro.js';
import {setbacks, shareText, THIN_BELOW} from './shares.js';

type Cells = ReadonlyArray<string | number>;

const LATEST_MISSES = 20;

/** Names come from logs, and must not become markup. */
const escaped = (text: string): string => safeLine(text).replace(/[\\`*[\]<|]|(?<![^\W_])_/g, String.raw`\$&`);

function table(heading: Cells, body: readonly Cells[]): string[] {
  const rows = [heading, ...body].map((row) => row.map((cell) => escaped(String(cell))));
  const widths = heading.map((_, column) => rows.reduce((widest, row) => Math.max(widest, widthOf(row[column]!)), 3));
  const isFigure = heading.map((_, column) => body.every((row) => typeof row[column] === 'number'));
  const rule = widths.map((cells, column) => '-'.repeat(cells - 1) + (isFigure[column] ? ':' : '-'));
  const line = (row: readonly string[]): string =>
    `| ${row.map((cell, column) => pad(cell, widths[column]!, isFigure[column] ? 'right' : 'left')).join(' | ')} |`;
  return [...rows.toSpliced(1, 0, rule).map(line), ''];
}

const varies = ({buckets}: Factor): boolean => buckets.length > 1;

const paragraph = (text: string): string[] => [text, ''];

/** Outcome counts, or with a date to `compare` at, each side's size and setbacks. */
function bucketTable(title: string, buckets: readonly Bucket[], compare: number | undefined): string[] {
  if (compare === undefined) {
    const rows = buckets.map((bucket) => [
      bucket.name + (bucket.episodes.length < THIN_BELOW ? ' (thin)' : ''),
      bucket.episodes.length,
      ...OUTCOMES.map((outcome) => bucket.outcomes[outcome] ?? 0),
      shareText(setbacks(bucket)),
    ]);
    return table([title, 'n', ...OUTCOMES.map(outcomeLabel), 'setbacks'], rows);
  }
  const rows = buckets.map((bucket) => {
    const sides = beforeAndAfter(bucket, compare);
    const figures = sides.flatMap((side) => [side.episodes.length, shareText(setbacks(side))]);
    return [bucket.name, ...figures, changeOf(...sides)];
  });
  return table([title, 'n before', 'setbacks', 'n after', 'setbacks', 'change'], rows);
}

function* observed({all, v1Skipped, observerErrors}: Retro, compare: number | undefined): Generator<string> {
  yield* paragraph('## What was observed');
  yield `- ${sampleText(all.episodes)}.`;
  if (v1Skipped > 0) yield `- Left out: ${plural(v1Skipped, 'episode')} of schema 1.`;
  if (observerErrors > 0) yield `- The episode writer failed ${plural(observerErrors, 'time')}.`;
  if (compare !== undefined) yield `- Before and after ${dayAndMinute(compare)}. ${verdictOf(all, compare)}`;
  yield '';
}

function* matrix({all, factors}: Retro, compare: number | undefined): Generator<string> {
  yield* paragraph('## Factor matrix');
  yield HEURISTIC_NOTE;
  yield 'Setbacks are turns that were corrected (rework) or interrupted (partial), of those with a known outcome.';
  yield* paragraph(`A bucket of fewer than ${THIN_BELOW} is thin.`);
  yield* bucketTable('Episodes', [all], compare);
  for (const {axis, buckets} of factors.filter(varies)) {
    const labelled = buckets.map((bucket) => ({...bucket, name: bucketLabel(axis, bucket.name)}));
    yield* bucketTable(axisSpec(axis).title, labelled, compare);
  }
  const constant = factors.filter((factor) => !varies(factor));
  if (constant.length > 0) yield* paragraph('Axes with one bucket:');
  for (const {axis, buckets} of constant) {
    const {name, episodes} = buckets[0]!;
    yield `- ${axisSpec(axis).title}: ${escaped(bucketLabel(axis, name))} (${episodes.length})`;
  }
  if (constant.length > 0) yield '';
}

function* hookScripts({scripts}: Retro, compare: number | undefined): Generator<string> {
  yield* paragraph('## Hook script breakdown');
  if (scripts.length === 0) return yield* paragraph('No hook script was seen or inferred.');
  const top = scripts.slice(0, TOP_SCRIPTS);
  const figures = (own?: ScriptFigures): Cells =>
    [own?.observed, own?.inferred, own?.blocks, own?.errors, own?.episodes.length].map((count) => count ?? 0);
  const rows = top.flatMap((script) => {
    const mark = script.enforcesDiscipline ? 'yes' : '';
    if (compare === undefined) return [[script.label, ...figures(script), mark]];
    return splitAt(script.episodes, compare).map((side, index) => [
      `${script.label}, ${index === 0 ? 'before' : 'after'}`,
      ...figures(scriptFigures(side).find((own) => own.script === script.script)),
      mark,
    ]);
  });
  yield* paragraph(`The top ${top.length} of ${scripts.length}. Inferred runs left no record, and come from settings.`);
  yield* table(['Script', 'observed', 'inferred', 'blocks', 'errors', 'episodes', 'discipline'], rows);
}

function* missedActivations(retro: Retro, compare: number | undefined): Generator<string> {
  yield* paragraph('## Missed activations');
  const missed = missedEpisodes(retro);
  if (missed.length === 0) {
    yield* paragraph('None: no direct turn had a live node in a classification map.');
  } else {
    yield* paragraph(
      `${plural(missed.length, 'direct turn')} had a recommended node. That is a signal, not a violation.`,
    );
    yield* bucketTable('Node', retro.missed, compare);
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
    yield* table(['Started', 'session', 'class', 'node', 'outcome'], rows);
  }
  if (retro.suggested.length === 0) return;
  yield* paragraph('Inferred by the router, for direct turns in projects with no map:');
  yield* bucketTable('Suggested skill', retro.suggested, compare);
}

function* interpretation({insights}: Retro): Generator<string> {
  yield* paragraph('## Interpretation');
  yield* paragraph('These are associations and suggestions, not proven causes.');
  for (const isPattern of [true, false]) {
    const own = insights.filter((insight) => insight.isPattern === isPattern);
    yield* paragraph(
      isPattern ? '### Patterns across sessions' : `### Single events (under ${PATTERN_SESSIONS} sessions)`,
    );
    yield* own.length > 0 ? own.map((insight) => `- ${escaped(insightText(insight))}`) : ['None stands out.'];
    if (isPattern) yield '';
  }
}

/** With `compare`, every table sets the episodes before that moment beside those from it on. */
export function* retroMarkdown(retro: Retro, compare?: number): Generator<string> {
  yield* paragraph('# Retrospective');
  const sections = retro.all.episodes.length > 0 ? [matrix, hookScripts, missedActivations, interpretation] : [];
  for (const section of [observed, ...sections]) yield* section(retro, compare);
}
