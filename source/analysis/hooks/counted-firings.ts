import {type HookRun} from '../../session/hooks/hook-run.js';
import {type Session} from '../../session/model.js';
import {type FacetContext} from '../facet.js';
import {firingsWithGuesses, type Firing, type HookUse} from './hook-uses.js';
import {UNNAMED_SCRIPT} from './tally.js';

/** A trace that names no command is listed like a script's run, with an empty command. */
const unnamedUse = (run: HookRun): HookUse => ({script: UNNAMED_SCRIPT, command: '', run});

function withUnnamed({uses, unnamed}: Firing): HookUse[] {
  // A JSON denial names no script, but the project's own log may have counted that block already.
  const isBlockNamed = uses.some(({run}) => run?.isSelfReported && run.outcome === 'blocked');
  return [...uses, ...unnamed.filter(({outcome}) => !(isBlockNamed && outcome === 'blocked')).map(unnamedUse)];
}

/** The session's share of a report: its firings, with only the uses that count for it, unnamed traces among them. */
export function countedFirings(session: Session, {configuration, counts}: FacetContext): Firing[] {
  const counted: Firing[] = [];
  for (const firing of firingsWithGuesses(session, configuration)) {
    const all = firing.unnamed.length > 0 ? withUnnamed(firing) : firing.uses;
    const isCounted = counts(firing);
    const uses = all.filter(({run}) => (run ? counts(run) : isCounted));
    const guesses = isCounted ? firing.guesses : [];
    if (isCounted && all === firing.uses && uses.length === all.length) counted.push(firing);
    else if (uses.length + guesses.length > 0) counted.push({...firing, uses, guesses});
  }
  return counted;
}

/** A firing's scripts run in parallel, so the agent waits for the slowest one, and for no async one. */
export function awaitedUse({uses}: Firing): HookUse | undefined {
  const waitOf = (use: HookUse | undefined): number => (use?.handler?.isAsync ? 0 : (use?.run?.durationMs ?? 0));
  return uses.reduce<HookUse | undefined>((slowest, use) => (waitOf(use) > waitOf(slowest) ? use : slowest), undefined);
}
