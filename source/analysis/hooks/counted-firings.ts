import {type HookRun} from '../../session/hooks/hook-run.js';
import {type Session} from '../../session/model.js';
import {type FacetContext} from '../facet.js';
import {UNNAMED_SCRIPT} from './hook-rows.js';
import {firingsWithGuesses, type Firing, type HookUse} from './hook-uses.js';

/** A trace that names no command is listed like a script's run, with an empty command. */
const unnamedUse = (run: HookRun): HookUse => ({script: UNNAMED_SCRIPT, command: '', run});

/** The session's share of a report: its firings, with only the uses that count for it, unnamed traces among them. */
export function countedFirings(session: Session, {configuration, counts}: FacetContext): Firing[] {
  return firingsWithGuesses(session, configuration).flatMap((firing) => {
    // A JSON denial names no script, but the project's own log may have counted that block already.
    const isBlockNamed = firing.uses.some(({run}) => run?.isSelfReported && run.outcome === 'blocked');
    const unnamed = firing.unnamed.filter(({outcome}) => !(isBlockNamed && outcome === 'blocked'));
    const uses = [...firing.uses, ...unnamed.map(unnamedUse)].filter(({run}) => counts(run ?? firing));
    const guesses = firing.guesses.length > 0 && counts(firing) ? firing.guesses : [];
    return uses.length + guesses.length > 0 ? {...firing, uses, guesses} : [];
  });
}

/** A firing's scripts run in parallel, so the agent waits for the slowest one, and for no async one. */
export function awaitedUse({uses}: Firing): HookUse | undefined {
  const waitOf = (use: HookUse | undefined): number => (use?.handler?.isAsync ? 0 : (use?.run?.durationMs ?? 0));
  return uses.reduce<HookUse | undefined>((slowest, use) => (waitOf(use) > waitOf(slowest) ? use : slowest), undefined);
}
