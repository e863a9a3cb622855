import {createContext, Script, type Context} from 'node:vm';
import {type Client} from '../../formats/entry.js';
import {type HookRules} from '../../formats/format.js';
import {formatOf} from '../../formats/formats.js';
import {HOOK_EVENTS} from '../../formats/hooks/hook-events.js';

export const hookRulesOf = (client?: Client): HookRules => formatOf(client).hookRules;

/** How a client reads a `matcher`. */
export type Matcher =
  | {readonly mode: 'all'}
  | {readonly mode: 'names'; readonly names: readonly string[]}
  | {readonly mode: 'regex'; readonly regex: RegExp}
  | {readonly mode: 'invalid'; readonly reason: string};

const NAME_LIST = /^[\w\- ,|]+$/;
const STRICT_NAME_LIST = /^[\w|]+$/;
const STRICT_EVENTS = new Set(['FileChanged', 'StopFailure']);
const REGEX_TIMEOUT_MS = 250;

export function parseMatcher(event: string, pattern: string, client?: Client): Matcher {
  if (pattern === '' || pattern === '*' || HOOK_EVENTS.get(event) === null) return {mode: 'all'};
  if ((STRICT_EVENTS.has(event) || !hookRulesOf(client).allowsCommas ? STRICT_NAME_LIST : NAME_LIST).test(pattern)) {
    return {mode: 'names', names: pattern.split(/[|,]/).flatMap((name) => name.trim() || [])};
  }
  try {
    return {mode: 'regex', regex: new RegExp(pattern)};
  } catch (error) {
    return {mode: 'invalid', reason: (error as Error).message};
  }
}

const regexTest = new Script('regex.test(value)');
const runaways = new Set<string>();
let sandbox: Context | undefined;

/** Only a `vm` timeout can stop a regex that backtracks for ever. One that did matches nothing from then on. */
function testWithinTime(regex: RegExp, value: string): boolean {
  if (runaways.has(regex.source)) return false;
  try {
    sandbox = Object.assign(sandbox ?? createContext(), {regex, value});
    return regexTest.runInContext(sandbox, {timeout: REGEX_TIMEOUT_MS}) as boolean;
  } catch {
    runaways.add(regex.source);
    return false;
  }
}

/** Whether a test of this pattern has had to be stopped. */
export const isRunaway = (pattern: string): boolean => runaways.has(new RegExp(pattern).source);

function accepts(matcher: Matcher, value: string | undefined, client?: Client): boolean {
  if (matcher.mode === 'all') return true;
  if (matcher.mode === 'invalid' || value === undefined) return false;
  return hookRulesOf(client)
    .aliases(value)
    .some((name) => (matcher.mode === 'names' ? matcher.names.includes(name) : testWithinTime(matcher.regex, name)));
}

const answers = new Map<string, boolean>();

/** Whether a configured pattern matches a firing's tool, source or agent type. An unknown value matches only `*`. */
export const matches = (event: string, pattern: string, value: string | undefined, client?: Client): boolean =>
  answers.getOrInsertComputed(JSON.stringify([event, pattern, value, client]), () =>
    accepts(
      parseMatcher(event, pattern, client),
      event === 'FileChanged' ? value?.split(/[\\/]/).at(-1) : value,
      client,
    ),
  );
