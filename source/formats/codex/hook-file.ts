import {modifiedTime} from '../../base/files/folders.js';
import {asString, isObject, type JsonObject} from '../../base/files/json.js';
import {type DisabledHandler, type SettingsProblem} from '../configuration.js';
import {readHandlers, type HandlerOrigin} from '../hooks/handlers.js';
import {objectAt, objectsIn} from '../input-fields.js';
import {EVENTS} from './hook-rules.js';
import {distrustOf, type Declared} from './trust.js';

export type HookSource = Omit<HandlerOrigin, 'modifiedAt'> & {
  /** The whole of a `hooks.json` or a `config.toml`. */
  readonly content: JsonObject;
  /** What its trust is stored under, where that is not its file. */
  readonly key?: string;
  /** Why nothing in it runs. */
  readonly offBecause?: string;
};

const declaredIn = (hooks: JsonObject): Declared[] =>
  [...EVENTS.keys()].flatMap((event) =>
    objectsIn(hooks, event).flatMap((group, index) =>
      objectsIn(group, 'hooks').map((handler, position) => ({
        event,
        matcher: asString(group['matcher']),
        handler,
        position: `${index}:${position}`,
      })),
    ),
  );

/** The first wrong value, for which Codex takes no hook from the file. */
function faultIn({file, content}: HookSource, declared: readonly Declared[]): string | undefined {
  const stray = Object.keys(content).find((key) => key !== 'hooks' && key !== 'description');
  if (stray !== undefined && file.endsWith('.json')) return `has the field "${stray}", which Codex does not know`;
  const isSeconds = (value: unknown): boolean => Number.isInteger(value) && (value as number) >= 0;
  const untimed = declared.find(({handler}) => !isSeconds(handler['timeout'] ?? 0));
  if (untimed) return `a timeout under hooks.${untimed.event} is not a whole number`;
  const problems: SettingsProblem[] = [];
  const known = Object.entries(objectAt(content, 'hooks')).filter(([event]) => EVENTS.has(event));
  readHandlers(Object.fromEntries(known), {scope: 'user', file, modifiedAt: 0}, problems);
  return problems[0]?.message;
}

/** A file's handlers, each with the reason why it does not run, if there is one. `states` is the user's trust. */
export function readHookSource(source: HookSource, states: JsonObject, problems: SettingsProblem[]): DisabledHandler[] {
  const {content, key, offBecause, ...origin} = source;
  const declared = isObject(content['hooks']) ? declaredIn(content['hooks']) : [];
  const fault = faultIn(source, declared);
  if (fault) problems.push({file: origin.file, message: fault, refusesFile: true});
  return declared.flatMap((one) => {
    const isSupported = one.handler['type'] === 'command' || one.handler['type'] === 'mcp_tool';
    const reason =
      (fault && 'Codex refuses its file') ??
      offBecause ??
      (isSupported ? undefined : 'Codex runs no hook of this type') ??
      (origin.scope === 'managed' ? undefined : distrustOf(key ?? origin.file, one, states));
    // Codex has no `args` and no `if`.
    const handler = {...one.handler, args: undefined, if: undefined};
    const hooks = {[one.event]: [{matcher: one.matcher, hooks: [handler]}]};
    const read = readHandlers(hooks, {...origin, modifiedAt: modifiedTime(origin.file)}, []);
    return reason ? read.map((own) => ({...own, offBecause: reason})) : read;
  });
}
