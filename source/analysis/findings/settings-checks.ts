import {getOrAdd, groupBy} from '../../base/collections.js';
import {readTextFile} from '../../base/files/json.js';
import {type Problem} from '../../base/input-error.js';
import {type Configuration} from '../../formats/configuration.js';
import {type Handler} from '../../formats/hooks/handlers.js';
import {handlerScript, identityOf} from '../hooks/hook-map.js';
import {excerpt, sighting, type Evidence, type Sighting} from './finding.js';
import {hookTitle} from './hook-title.js';
import {matcherFault, matchersOverlap} from './matcher-faults.js';
import {hasRelativeScript, invocationOf, missingScript} from './script-faults.js';

const RUNS_ONCE = {
  severity: 'info',
  cause: 'The entries are identical, so Claude Code runs the hook once. An edit to one would make it run twice.',
} as const;

const lineAt = (text: string, index: number): number => text.slice(0, Math.max(0, index)).split('\n').length;

/** Checks today's settings, which are only read. Each file is read once, to find its lines. */
export class SettingsChecker {
  readonly #texts = new Map<string, string>();
  readonly #positions = new Map<Handler, number>();
  readonly #tools: readonly string[];

  /** `tools` are all the tool names known. */
  constructor(tools: readonly string[]) {
    this.#tools = tools;
  }

  check({handlers, problems, localRoot}: Configuration): Sighting[] {
    this.#locate(handlers);
    return [
      ...problems.map((problem) => this.#invalid(problem)),
      ...handlers.flatMap((handler) => this.#faults(handler, localRoot)),
      ...this.#duplicates(handlers, localRoot),
    ];
  }

  #text(file: string): string {
    return getOrAdd(this.#texts, file, () => readTextFile(file, []) ?? '');
  }

  /** Parsing keeps no positions, but it keeps order: each handler is the next with its command after its event. */
  #locate(handlers: readonly Handler[]): void {
    for (const [file, inFile] of groupBy(handlers, (handler) => handler.file)) {
      const text = this.#text(file);
      const spelled = (part: string): string => (file.endsWith('.md') ? part : JSON.stringify(part));
      let position = 0;
      for (const handler of inFile) {
        position = Math.max(position, text.indexOf(spelled(handler.event)));
        position = Math.max(position, text.indexOf(spelled(handler.program), position + 1));
        this.#positions.set(handler, position);
      }
    }
  }

  #evidence(handler: Handler): Evidence {
    const {file, command} = handler;
    return {file, line: lineAt(this.#text(file), this.#positions.get(handler)!), note: excerpt(command)};
  }

  #invalid({file, message}: Problem): Sighting {
    const position = /at position (\d+)/.exec(message)?.[1];
    const event = /^hooks\.(\w+)/.exec(message)?.[1];
    const index = position ? Number(position) : event ? this.#text(file).indexOf(`"${event}"`) : 0;
    return sighting('settings-invalid', `${file}: ${excerpt(message)}`, [
      {file, line: lineAt(this.#text(file), index)},
    ]);
  }

  #faults(handler: Handler, localRoot: string | undefined): Sighting[] {
    const {event, pattern, command} = handler;
    const title = hookTitle(event, {command, script: handlerScript(handler, localRoot)});
    const missing = missingScript(handler, localRoot);
    const fault = matcherFault(handler, this.#tools);
    const subjects = [
      ['hook-script-missing', missing && `A hook runs ${missing}, which does not exist`],
      ['hook-never-matches', fault && `${title}${pattern && ` (matcher "${pattern}")`} misses its firings: ${fault}`],
      ['hook-relative-path', hasRelativeScript(handler) && `${title} is named by a relative path`],
    ] as const;
    return subjects.flatMap(([code, subject]) => (subject ? sighting(code, subject, [this.#evidence(handler)]) : []));
  }

  #duplicates(handlers: readonly Handler[], localRoot: string | undefined): Sighting[] {
    const always = handlers.filter(({scope}) => scope !== 'skill' && scope !== 'agent');
    const keyOf = (handler: Handler): string =>
      `${handler.event} ${handler.condition} ${invocationOf(handler, handlerScript(handler, localRoot))}`;
    return [...groupBy(always, keyOf).values()].flatMap((alike) =>
      alike.flatMap((handler, index) => {
        const twin = alike.slice(0, index).find((other) => matchersOverlap(other, handler, this.#tools));
        if (!twin) return [];
        const title = hookTitle(handler.event, {...handler, script: handlerScript(handler, localRoot)});
        const where =
          twin.file === handler.file ? 'in one file' : `in the ${twin.scope} and the ${handler.scope} scope`;
        const evidence = [this.#evidence(twin), this.#evidence(handler)];
        return sighting(
          'hook-duplicate',
          `${title} is configured twice, ${where}`,
          evidence,
          identityOf(twin) === identityOf(handler) ? RUNS_ONCE : {},
        );
      }),
    );
  }
}
