import {getOrAdd} from '../../base/collections.js';
import {localDay} from '../../base/time.js';
import {type Scope} from '../../formats/hooks/handlers.js';
import {type Session} from '../../session/model.js';
import {type FacetContext} from '../facets.js';
import {awaitedUse, countedFirings} from './counted-firings.js';
import {type HookUse} from './hook-uses.js';

/** Where a script is configured today. */
export type HookOrigin = {readonly pattern: string; readonly scope: Scope; readonly file: string};

export type ScriptFacts = {
  readonly event: string;
  readonly script: string;
  readonly command: string;
  readonly origin?: HookOrigin;
  /** Its settings file changed after the session ended. */
  readonly isNewer?: boolean;
};

/** Counts that are nearly always zero. */
export type Incidents = {blocks?: number; errors?: number; timeouts?: number; contextBytes?: number};

/** One script under one matcher on one day. A tuple, because a report parses tens of thousands. */
export type Tally = [
  script: number,
  matcher: string,
  day: string,
  observed: number,
  inferred: number,
  addedMs: number,
  durations: number[],
  incidents?: Incidents,
];

export type HookTallies = {readonly scripts: readonly ScriptFacts[]; readonly tallies: readonly Tally[]};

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

export function hookTallies(session: Session, context: FacetContext): HookTallies {
  const scripts: ScriptFacts[] = [];
  const indexes = new Map<unknown, Map<string, number>>();
  const indexOf = (event: string, {script, command, handler}: HookUse): number =>
    getOrAdd(
      getOrAdd(indexes, handler ?? event, () => new Map<string, number>()),
      command,
      () => {
        const origin = handler && {pattern: handler.pattern, scope: handler.scope, file: handler.file};
        const isNewer = handler && handler.modifiedAt > (session.endedAt ?? Infinity);
        return scripts.push({event, script, command, origin, isNewer}) - 1;
      },
    );
  const tallies = new Map<string, Tally>();
  for (const firing of countedFirings(session, context)) {
    const at = firing.at ?? session.startedAt;
    const day = at === undefined ? '' : localDay(at);
    const awaited = awaitedUse(firing);
    for (const use of firing.uses) {
      const index = indexOf(firing.event, use);
      const tally = getOrAdd(tallies, `${index} ${day} ${firing.name}`, (): Tally => [
        index,
        firing.name,
        day,
        0,
        0,
        0,
        [],
      ]);
      addUse(tally, use, use === awaited);
    }
  }
  return {scripts, tallies: [...tallies.values()]};
}
