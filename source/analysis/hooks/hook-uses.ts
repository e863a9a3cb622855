import {memoised} from '../../base/memo.js';
import {type Configuration} from '../../formats/configuration.js';
import {type Source} from '../../formats/entry.js';
import {type Handler} from '../../formats/hooks/handlers.js';
import {isObserved, type HookRun} from '../../session/hooks/hook-run.js';
import {type Session} from '../../session/model.js';
import {Coverage} from './coverage.js';
import {ExpectedHooks} from './expected-hooks.js';
import {type ConfiguredHook} from './hook-map.js';
import {hookRulesOf} from './matcher.js';
import {momentName, type Moment} from './moment.js';
import {processFinder, restartsOf} from './restarts.js';
import {RunPairer, type HookUse} from './run-pairer.js';
import {momentsOf} from './session-moments.js';

export {type HookUse};

/** One moment at which the client ran, or would have run, hooks. */
export type Firing = {
  readonly event: string;
  /** The recorded name, such as `PreToolUse:Bash`. */
  readonly name: string;
  readonly at?: number;
  readonly uuid?: string;
  readonly agentId?: string;
  /** The main thread's turn, also for a firing inside a subagent. */
  readonly turn: number;
  readonly source: Source;
  readonly uses: readonly HookUse[];
  /** Hooks that today's settings would run here, with nothing to show that they were in place. Never counted. */
  readonly guesses: readonly HookUse[];
  /** Traces that name no command. */
  readonly unnamed: readonly HookRun[];
};

type Evidence = {
  readonly moment: Moment;
  readonly uses: HookUse[];
  readonly unnamed: HookRun[];
  /** Hooks that would have run, and left no record. */
  readonly silent: ConfiguredHook[];
};

/** A stream records each run without its command. If a firing has one for every silent hook, those hooks are seen. */
function claimStreamRuns({uses, unnamed}: Evidence, silent: readonly HookUse[]): boolean {
  const streamed = unnamed.filter(({isInStream}) => isInStream);
  const isPlain = streamed.every(({outcome, contextBytes}) => outcome === 'ok' && !contextBytes);
  if (streamed.length === 0 || streamed.length !== silent.length || (streamed.length > 1 && !isPlain)) return false;
  for (const [index, run] of streamed.entries()) {
    uses.push({...silent[index]!, run: streamed.length > 1 ? {...run, durationMs: undefined, stdout: undefined} : run});
    unnamed.splice(unnamed.indexOf(run), 1);
  }
  return true;
}

function readFirings(session: Session, {handlers}: Configuration): Firing[] {
  if (handlers.length + session.hookRuns.length + session.handlerNotes.length === 0) return [];
  const restarts = restartsOf(session);
  const processAt = processFinder(session, restarts);
  const coverage = new Coverage(session, processAt);
  const expectations = new ExpectedHooks(session, handlers, processAt);
  const pairer = new RunPairer(session, expectations.todaysHookMap);
  const noted = session.handlerNotes.flatMap((note) => note.handlers);
  const events = new Set([...handlers, ...noted, ...session.hookRuns].map(({event}) => event));
  const seen = new Set<string>();
  const absent = new Set<Handler>();

  const evidence = momentsOf(session, restarts, {rules: hookRulesOf(session.client), events}).flatMap(
    (moment): Evidence | [] => {
      const {event, runs, signs} = moment;
      const expected = expectations.at(moment, coverage.isInEventLog(moment));
      if (expected.length + runs.length === 0) return [];
      const isRecorded = expected.some(({handler, isRecorder}) => isRecorder && expectations.isNoted(handler));
      if (coverage.showsUnfired(moment, isRecorded)) return [];
      const {uses, silent} = pairer.pair(runs.filter(isObserved), expected);
      for (const {script} of uses) seen.add(`${event} ${script}`);
      const [isListed, isInDebugLog] = [runs.some((run) => run.isListed), coverage.isInDebugLog(moment)];
      // Two plugins can share a command, which a transcript then lists as one.
      const isRuledOut = ({handler}: ConfiguredHook): boolean =>
        (isInDebugLog && handler.type === 'command') ||
        (isListed && !runs.some(({command}) => command === handler.command));
      for (const {handler} of silent.filter(isRuledOut)) absent.add(handler);
      // A late async answer, or a line of a project's log that fits no firing, may belong to one that is counted already.
      const hasFired = signs.length > 0 || uses.some(({run}) => !run?.isSelfReported);
      const unnamed = runs.filter((run) => !isObserved(run));
      return {moment, uses, unnamed, silent: hasFired ? silent.filter((hook) => !isRuledOut(hook)) : []};
    },
  );

  return evidence.flatMap((found): Firing | [] => {
    const {moment, uses, unnamed, silent} = found;
    const {event, at, uuid, agent, turn, source, signs} = moment;
    const [inferred, guesses]: [HookUse[], HookUse[]] = [[], []];
    for (const {handler, script, isRecorder} of silent) {
      const isNoted = expectations.isNoted(handler);
      const use = {script, command: handler.command, handler, isNoted};
      if (isNoted || handler.modifiedAt <= (session.endedAt ?? Infinity) || seen.has(`${event} ${script}`)) {
        inferred.push(use);
      } else if (isRecorder) {
        // The recorder leaves a line whenever it runs.
        if (signs.includes('event')) guesses.push(use);
      } else if (!absent.has(handler)) guesses.push(use);
    }
    if (!claimStreamRuns(found, inferred)) uses.push(...inferred);
    if (uses.length + guesses.length + unnamed.length === 0) return [];
    return {event, name: momentName(moment), at, uuid, agentId: agent?.id, turn, source, uses, guesses, unnamed};
  });
}

const known = memoised((session: Session) =>
  memoised((configuration: Configuration) => readFirings(session, configuration)),
);

/** Every firing in which a hook ran, would have, or is guessed to have, oldest first. Each run is in one of them. */
export const firingsWithGuesses = (session: Session, configuration: Configuration): readonly Firing[] =>
  known(session)(configuration);

/** The firings in which a hook is seen or inferred to have run, oldest first. */
export const firingsOf = (session: Session, configuration: Configuration): Firing[] =>
  firingsWithGuesses(session, configuration).filter(({uses, unnamed}) => uses.length + unnamed.length > 0);
