import {withoutSecrets} from '../../base/secrets/spans.js';
import {localDay} from '../../base/time.js';
import {isRecorder} from '../../formats/hooks/recorder-command.js';
import {scriptLabel} from '../../session/hooks/script-name.js';
import {type Session} from '../../session/model.js';
import {type FacetContext} from '../facet.js';
import {awaitedUse, countedFirings} from './counted-firings.js';
import {episodeTallies, isKnownByEpisodes} from './episode-tallies.js';
import {originOf, pluginName} from './hook-map.js';
import {type HookUse} from './hook-uses.js';
import {type HookTallies, type Incidents, type ScriptFacts, type Tally} from './tally.js';

const [OBSERVED, INFERRED, ADDED_MS, DURATIONS, INCIDENTS] = [3, 4, 5, 6, 7] as const;
const OUTCOME_COUNTS = new Map<string, keyof Incidents>([
  ['blocked', 'blocks'],
  ['error', 'errors'],
  ['timeout', 'timeouts'],
]);

function addUse(tally: Tally, {run, command}: HookUse, isAwaited: boolean): void {
  if (!run) return void tally[INFERRED]++;
  const addIncident = (name: keyof Incidents | undefined, amount: number): void => {
    if (name && amount > 0) (tally[INCIDENTS] ??= {})[name] = (tally[INCIDENTS][name] ?? 0) + amount;
  };
  if (command) tally[OBSERVED]++;
  if (run.durationMs !== undefined) tally[DURATIONS].push(run.durationMs);
  if (isAwaited) tally[ADDED_MS] += run.durationMs ?? 0;
  addIncident(OUTCOME_COUNTS.get(run.outcome), 1);
  addIncident('contextBytes', run.contextBytes);
}

function watchedEvents({events, hookRuns, handlerNotes}: Session): string[] | undefined {
  if (hookRuns.some(({isInDebugLog}) => isInDebugLog)) return ['*'];
  const recorded = handlerNotes.flatMap(({handlers}) => handlers.filter(isRecorder));
  return events.length > 0 ? [...new Set([...events, ...recorded].map(({event}) => event))] : undefined;
}

const maskedCommands = new Map<string, string>();
const labels = new Map<string, string>();

function labelOf(script: string, command: string): string | undefined {
  const label = labels.getOrInsertComputed(script, () => scriptLabel(script, command));
  return label === script ? undefined : label;
}

export function hookTallies(session: Session, context: FacetContext): HookTallies {
  if (isKnownByEpisodes(session)) return episodeTallies(session, context);
  const scripts: ScriptFacts[] = [];
  const indexes = new Map<unknown, Map<string, number>>();
  const indexOf = (event: string, {script, command, handler, run}: HookUse, isGuess: boolean): number =>
    indexes
      .getOrInsertComputed(handler ?? `${event} ${script}`, () => new Map<string, number>())
      .getOrInsertComputed(
        isGuess ? '' : command,
        () =>
          scripts.push({
            event,
            script,
            command: maskedCommands.getOrInsertComputed(command, () => withoutSecrets(command)),
            label: labelOf(script, command),
            origin: handler && originOf(handler),
            plugin: (handler && pluginName(handler)) ?? run?.plugin,
            isAsync: handler?.isAsync || undefined,
            isGuess: isGuess || undefined,
          }) - 1,
      );
  const tallies = new Map<string, Tally>();
  for (const firing of countedFirings(session, context)) {
    const {event, name, uses, guesses, at = session.startedAt} = firing;
    const day = at === undefined ? '' : localDay(at);
    const awaited = awaitedUse(firing);
    const add = (use: HookUse, isGuess: boolean): void => {
      const index = indexOf(event, use, isGuess);
      const tally = tallies.getOrInsertComputed(`${index} ${day} ${name}`, (): Tally => [
        index,
        name,
        day,
        0,
        0,
        0,
        [],
      ]);
      if (use.run || use.isNoted) scripts[index]!.seenAt ??= at;
      addUse(tally, use, use === awaited);
    };
    for (const use of uses) add(use, false);
    for (const use of guesses) add(use, true);
  }
  const endedAt = scripts.some(({isGuess}) => isGuess) ? session.endedAt : undefined;
  return {scripts, tallies: [...tallies.values()], endedAt, watched: watchedEvents(session)};
}
