import {groupBy, sumOf} from '../../base/collections.js';
import {formatDuration} from '../../base/text/format.js';
import {type Configuration} from '../../formats/configuration.js';
import {isToolEvent} from '../../formats/hooks/hook-events.js';
import {type HookRun} from '../../session/hooks/hook-run.js';
import {type Session} from '../../session/model.js';
import {OUTLINE_CHARACTERS} from '../../session/outline.js';
import {type Firing, type HookUse} from '../hooks/hook-uses.js';
import {evidenceAt, sighting, type Evidence, type Sighting} from './finding.js';
import {hookTitle} from './hook-title.js';
import {findMojibake} from './mojibake.js';
import {missingSkills} from './skill-mentions.js';

export type SeenRun = HookUse & {
  readonly run: HookRun;
  readonly firing: Firing;
  /** Such as `Stop hook tools/gate.mjs`. */
  readonly title: string;
  readonly evidence: (note?: string) => Evidence;
};

const LOOP_BLOCKS = 3;

/** A tool hook is waited for on every call, so less is allowed. */
const slowFromMs = (event: string): number => (isToolEvent(event) ? 1000 : 2000);

export const seenRuns = ({id}: Session, firings: readonly Firing[]): SeenRun[] =>
  firings.flatMap((firing) =>
    firing.uses.flatMap(({run, ...use}) => {
      if (!run) return [];
      const evidence = (note?: string): Evidence =>
        evidenceAt(id, firing.agentId, {source: run.sources[0], at: run.at}, note);
      return {...use, run, firing, evidence, title: hookTitle(firing.event, use)};
    }),
  );

/** All that a run put before the model, as far as an outline keeps it. */
export const toldText = ({context = '', message = '', outcome}: HookRun): string =>
  `${context.slice(0, OUTLINE_CHARACTERS.context)}\n${outcome === 'blocked' ? message.slice(0, OUTLINE_CHARACTERS.prompt) : ''}`;

function failures(runs: readonly SeenRun[]): Sighting[] {
  return runs.flatMap(({run: {outcome, exitCode, durationMs, stderr, message}, title, evidence}) => {
    if (outcome === 'timeout') return sighting('hook-timeout', title, [evidence(formatDuration(durationMs))]);
    const note = `${exitCode === undefined ? '' : `exit ${exitCode} `}${stderr ?? message ?? ''}`;
    return outcome === 'error' ? sighting('hook-failing', title, [evidence(note)]) : [];
  });
}

function slowness(runs: readonly SeenRun[]): Sighting[] {
  const timed = runs.filter(
    ({run, handler}) => run.durationMs !== undefined && run.outcome !== 'timeout' && !handler?.isAsync,
  );
  return [...groupBy(timed, ({title}) => title)].map(([title, ofHook]) => {
    const limit = slowFromMs(ofHook[0]!.firing.event);
    const slow = ofHook.filter(({run}) => run.durationMs! >= limit);
    const evidence = slow.map(({run, evidence: at}) => at(formatDuration(run.durationMs)));
    const totalMs = sumOf(slow, ({run}) => run.durationMs!);
    return sighting('hook-slow', `${title} took ${limit / 1000} s or more`, evidence, {outOf: ofHook.length, totalMs});
  });
}

/** A Stop that passes ends the turn, so the blocks of one turn came in a row. */
function stopLoops(runs: readonly SeenRun[]): Sighting[] {
  const blocks = runs.filter(({run}) => run.outcome === 'blocked' && /^(?:Subagent)?Stop$/.test(run.event));
  return [...groupBy(blocks, ({firing, title}) => `${firing.agentId} ${firing.turn} ${title}`).values()]
    .filter((loop) => loop.length >= LOOP_BLOCKS)
    .map((loop) =>
      sighting(
        'stop-loop',
        loop[0]!.title,
        loop.map(({run, evidence}) => evidence(run.message)),
      ),
    );
}

function textFaults(runs: readonly SeenRun[], missingIn: (text: string) => string[]): Sighting[] {
  const telling = runs.filter(({run}) => run.context ?? run.message);
  return telling.flatMap(({run, title, evidence}) => {
    const text = toldText(run);
    const garbled = findMojibake(text);
    const verb = run.outcome === 'blocked' ? 'demands' : 'recommends';
    return [
      ...(garbled ? [sighting('context-mojibake', title, [evidence(garbled.sample)], {cause: garbled.cause})] : []),
      ...missingIn(text).map((skill) => {
        const note = text.slice(text.lastIndexOf('\n', text.indexOf(skill)) + 1);
        return sighting('skill-missing', `${title} ${verb} the skill "${skill}"`, [evidence(note)]);
      }),
    ];
  });
}

/** What a session's observed runs show about its hooks. */
export const runSightings = (runs: readonly SeenRun[], session: Session, configuration: Configuration): Sighting[] => [
  ...failures(runs),
  ...slowness(runs),
  ...stopLoops(runs),
  ...textFaults(runs, missingSkills(session, configuration)),
];
