import {type Handler} from '../../formats/hooks/handlers.js';
import {isObserved, type HookRun} from '../../session/hooks/hook-run.js';
import {isSameCommand} from '../../session/hooks/same-runs.js';
import {oneLine, scriptName, scriptStem} from '../../session/hooks/script-name.js';
import {type Session} from '../../session/model.js';
import {pluginName, type ConfiguredHook, type HookMap} from './hook-map.js';

/** One script's part in one firing: observed when it has a `run`, else inferred. */
export type HookUse = {
  readonly script: string;
  readonly command: string;
  readonly handler?: Handler;
  readonly run?: HookRun;
  /** The recorder noted the handler as being in force. */
  readonly isNoted?: boolean;
};

type ObservedRun = HookRun & {readonly command: string};
type Link = (run: ObservedRun, hook: ConfiguredHook, project: string | undefined) => boolean;

/** The ways in which a record can name its handler, the surest first. */
const LINKS: readonly Link[] = [
  ({command}, {handler}) => command === handler.command || command === handler.statusMessage,
  // A debug log has the values of variables, and no quotes around arguments.
  ({command}, {handler}) => isSameCommand(handler.command.replaceAll('"', ''), command.replaceAll('"', '')),
  ({command}, {handler}) => command === handler.program || oneLine(command) === oneLine(handler.command),
  ({command, isSelfReported}, {script}, project) =>
    isSelfReported ? scriptStem(command) === scriptStem(script) : scriptName(command, project) === script,
];

const isLinked = (link: Link, run: ObservedRun, hook: ConfiguredHook, project: string | undefined): boolean =>
  (!run.plugin || run.plugin === pluginName(hook.handler)) && link(run, hook, project);

/** Ties one session's observed runs to the configured hooks that made them. */
export class RunPairer {
  readonly #project: string | undefined;
  readonly #hookMap: HookMap;
  /** A project's own log has bare names; the transcript may have the same script in full. */
  readonly #scriptsByStem: ReadonlyMap<string, string>;

  constructor({project, hookRuns}: Session, hookMap: HookMap) {
    this.#project = project;
    this.#hookMap = hookMap;
    const recorded = hookRuns.filter(isObserved).filter(({isSelfReported}) => !isSelfReported);
    const scripts = new Set(recorded.map(({command}) => scriptName(command, project)));
    this.#scriptsByStem = new Map([...scripts].map((script) => [scriptStem(script), script]));
  }

  /** The uses of one firing's runs, and the expected hooks that left no run. */
  pair(runs: readonly ObservedRun[], expected: readonly ConfiguredHook[]): {uses: HookUse[]; silent: ConfiguredHook[]} {
    const silent = [...expected];
    const paired = new Map<ObservedRun, ConfiguredHook>();
    for (const link of LINKS) {
      for (const run of runs) {
        const index = paired.has(run) ? -1 : silent.findIndex((hook) => isLinked(link, run, hook, this.#project));
        if (index >= 0) paired.set(run, silent.splice(index, 1)[0]!);
      }
    }
    const uses = runs.flatMap((run) => {
      const hook = paired.get(run) ?? this.#unexpected(run);
      // Only settings can show that a status message and a line of the project's log are one run.
      const isRepeat =
        run.isSelfReported && !paired.has(run) && runs.some(({command}) => command === hook?.handler.statusMessage);
      return isRepeat ? [] : this.#use(run, hook);
    });
    return {uses, silent};
  }

  /** A hook that is still configured, though today it would not run here. */
  #unexpected(run: ObservedRun): ConfiguredHook | undefined {
    for (const link of LINKS) {
      const found = this.#hookMap.get(run.event)?.find((hook) => isLinked(link, run, hook, this.#project));
      if (found) return found;
    }
    return undefined;
  }

  #use(run: ObservedRun, hook: ConfiguredHook | undefined): HookUse {
    const {command, isSelfReported} = run;
    if (hook) {
      const {script, handler} = hook;
      const isAlias =
        isSelfReported || run.isInDebugLog || command === handler.statusMessage || command === handler.program;
      return {script, command: isAlias ? handler.command : command, handler, run};
    }
    const script = isSelfReported
      ? (this.#scriptsByStem.get(scriptStem(command)) ?? command)
      : scriptName(command, this.#project, run.plugin);
    return {script, command, run};
  }
}
