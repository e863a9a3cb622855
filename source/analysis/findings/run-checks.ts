import {sumOf} from '../../base/collections.js';
import {formatDuration} from '../../base/text/format.js';
import {isToolEvent} from '../../formats/hooks/hook-events.js';
import {type HookRun} from '../../session/hooks/hook-run.js';
import {type Session} from '../../session/model.js';
import {type Firing, type HookUse} from '../hooks/hook-uses.js';
import {evidenceAt, sighting, type Evidence, type Sighting} from './finding.js';
import {hookTitle} from './hook-title.js';
import {findMojibake} from './mojibake.js';

export type SeenRun = Pick<HookUse, 'command' | 'handler'> & {
  readonly run: HookRun;
  readonly firing: Firing;
  /** Such as `Stop hook tools/gate.mjs`. */
  readonly title: string;
  readonly evidence: (note?: string) => Evidence;
};

const LOOP_BLOCKS = 3;
/** Hooks can inject whole files, and what they ask of the model comes first. */
const CHECKED_CHARACTERS = 16_000;

/** A tool hook is waited for on every call, so less is allowed. */
const slowFromMs = (event: string): number => (isToolEvent(event) ? 1000 : 2000);

export function seenRuns({id}: Session, firings: readonly Firing[]): SeenRun[] {
  const titles = new Map<string, string>();
  const seen: SeenRun[] = [];
  for (const firing of firings) {
    for (const use of firing.uses) {
      const {run, command, handler} = use;
      if (!run) continue;
      const title = titles.getOrInsertComputed(firing.event + use.script, () => hookTitle(firing.event, use));
      const evidence = (note?: string): Evidence =>
        evidenceAt(id, firing.agentId, {source: run.sources[0], at: run.at}, note);
      seen.push({command, handler, run, firing, title, evidence});
    }
  }
  return seen;
}

/** What a run put before the model. */
export const toldText = ({context = '', message = '', outcome}: HookRun): string =>
  [context, outcome === 'blocked' ? message : ''].map((text) => text.slice(0, CHECKED_CHARACTERS)).join('\n');

/** Applies `read` to what each run told the model. Hooks repeat themselves, so each text is read once. */
export function readingTexts<Value>(runs: readonly SeenRun[], read: (text: string) => Value): Array<[SeenRun, Value]> {
  const values = new Map<string, {value: Value}>();
  return runs
    .filter(({run}) => run.context ?? run.message)
    .map((seen) => {
      const text = toldText(seen.run);
      return [seen, values.getOrInsertComputed(text, () => ({value: read(text)})).value];
    });
}

function failures(runs: readonly SeenRun[]): Sighting[] {
  return runs.flatMap(({run: {outcome, exitCode, durationMs, stderr, message}, title, evidence}) => {
    if (outcome === 'timeout') return sighting('hook-timeout', title, [evidence(formatDuration(durationMs))]);
    if (outcome !== 'error') return [];
    const note = `${exitCode === undefined ? '' : `exit ${exitCode} `}${stderr ?? message ?? ''}`;
    return sighting('hook-failing', title, [evidence(note)]);
  });
}

function slowness(runs: readonly SeenRun[]): Sighting[] {
  const timed = runs.filter(({run, handler}) => run.durationMs !== undefined && !handler?.isAsync);
  return [...Map.groupBy(timed, ({title}) => title)].map(([title, ofHook]) => {
    const limit = slowFromMs(ofHook[0]!.firing.event);
    const over = ofHook.filter(({run}) => run.durationMs! >= limit);
    // Timeouts add to a slow hook's time. Alone, they are a finding of their own.
    const slow = over.every(({run}) => run.outcome === 'timeout') ? [] : over;
    const evidence = slow.map(({run, evidence: at}) => at(formatDuration(run.durationMs)));
    const totalMs = sumOf(slow, ({run}) => run.durationMs!);
    return sighting('hook-slow', `${title} took ${limit / 1000} s or more`, evidence, {outOf: ofHook.length, totalMs});
  });
}

/** A Stop that passes ends the turn, so the blocks of one turn came in a row. */
function stopLoops(runs: readonly SeenRun[]): Sighting[] {
  const blocks = runs.filter(({run}) => run.outcome === 'blocked' && /^(?:Subagent)?Stop$/.test(run.event));
  return [...Map.groupBy(blocks, ({firing, title}) => `${firing.agentId} ${firing.turn} ${title}`).values()]
    .filter((loop) => loop.length >= LOOP_BLOCKS)
    .map((loop) =>
      sighting(
        'stop-loop',
        loop[0]!.title,
        loop.map(({run, evidence}) => evidence(run.message)),
      ),
    );
}

function garbledTexts(runs: readonly SeenRun[]): Sighting[] {
  return readingTexts(runs, findMojibake).flatMap(([{title, evidence}, garbled]) => {
    return garbled ? sighting('context-mojibake', title, [evidence(garbled.sample)], {cause: garbled.cause}) : [];
  });
}

/** What a session's observed runs show about its hooks. */
export const runSightings = (runs: readonly SeenRun[]): Sighting[] =>
  [failures, slowness, stopLoops, garbledTexts].flatMap((check) => check(runs));
