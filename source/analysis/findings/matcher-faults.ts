import {type Client} from '../../formats/entry.js';
import {type Handler} from '../../formats/hooks/handlers.js';
import {isToolEvent} from '../../formats/hooks/hook-events.js';
import {type Vocabulary} from '../../formats/vocabulary.js';
import {hookRulesOf, isRunaway, matches, parseMatcher} from '../hooks/matcher.js';

type Dialect = {readonly client: Client; readonly vocabulary: Vocabulary};

const valuesOf = (event: string, {tools, matcherValues}: Vocabulary): readonly string[] =>
  isToolEvent(event) ? tools : Object.hasOwn(matcherValues, event) ? matcherValues[event]! : [];

/** Whether each alternative of a regex demands a character that no tool's name has, such as a space or a quote. */
function demandsOtherCharacters(pattern: string): boolean {
  let outline = pattern.replace(/\\[^\w-]|\\s/g, ' ').replace(/\[[^\]]*\]/g, 'x');
  // Groups are not looked into, so a doubtful pattern counts as good.
  for (let before = ''; outline !== before; outline = outline.replace(/\([^()]*\)/g, 'x')) before = outline;
  const required = outline.replace(/.(?:[?*]|\{0[\d,]*\})|\{[\d,]+\}/g, '');
  return required.split('|').every((alternative) => /[^\w\\.^$+?*-]/.test(alternative));
}

const respelled = (name: string, known: Iterable<string>): string | undefined =>
  [...known].find((other) => other.toLowerCase() === name.toLowerCase().replace(/^[_ -]+|[ -]/g, ''));

function eventFault(event: string, client: Client): string {
  const meant = respelled(event.replaceAll('_', ''), hookRulesOf(client).events);
  return meant ? `the event is spelt ${meant}` : `${event} is not a known event`;
}

function nameFault(
  event: string,
  name: string,
  listed: readonly string[],
  values: readonly string[],
): string | undefined {
  if (values.includes(name)) return undefined;
  const meant = respelled(name, values);
  if (meant) return listed.includes(meant) ? undefined : `"${name}" is spelt ${meant}`;
  if (!isToolEvent(event)) return values.length > 0 ? `"${name}" is none of ${values.join(', ')}` : undefined;
  if (name.includes(' ')) return `"${name}" is read as one name; put | between names`;
  const isServer = name.startsWith('mcp__') && !/^mcp__.+__./.test(name);
  return isServer ? `"${name}" is compared whole; ${name.replace(/_+$/, '')}__.* matches a server's tools` : undefined;
}

function regexFault(event: string, pattern: string, values: readonly string[], client: Client): string | undefined {
  if (values.some((value) => matches(event, pattern, value, client))) return undefined;
  if (isRunaway(pattern)) return 'the regex backtracks without end';
  const rule = /^(\w+)(?:\((?!\?|\w*\|).*\)|:[^|]*)$/.exec(pattern);
  if (rule && values.includes(rule[1]!))
    return 'a matcher sees only the tool\'s name; a permission rule belongs in "if"';
  // A lower-case word may be meant for MCP tools, so only a match from the name's start shows a mistake.
  const meant = values.find(
    (value) => !value.startsWith('mcp__') && matches(event, `^(?:${pattern.toLowerCase()})$`, value.toLowerCase()),
  );
  if (meant) return `it is in the wrong case for ${meant}`;
  return isToolEvent(event) && demandsOtherCharacters(pattern)
    ? 'no tool has such a name; a matcher sees only the name, and a test of the input belongs in "if"'
    : undefined;
}

/** Why a handler, or a name in its matcher, can never fire. */
export function matcherFault({event, pattern, condition}: Handler, {client, vocabulary}: Dialect): string | undefined {
  if (!hookRulesOf(client).events.has(event)) return eventFault(event, client);
  if (condition && !isToolEvent(event)) return '"if" holds only on tool events';
  const matcher = parseMatcher(event, pattern, client);
  if (matcher.mode === 'invalid')
    return matcher.reason.replace(/^Invalid regular expression: .*: /, 'it is not a valid regex: ');
  const values = valuesOf(event, vocabulary);
  const conditionTool = vocabulary.tools.find((tool) => condition?.split('(')[0] === tool);
  if (conditionTool && !matches(event, pattern, conditionTool, client))
    return `its "if" is about ${conditionTool}, which the matcher leaves out`;
  if (matcher.mode === 'regex') return regexFault(event, pattern, values, client);
  const names = matcher.mode === 'names' ? matcher.names : [];
  return names.flatMap((name) => nameFault(event, name, names, values) ?? []).join('; ') || undefined;
}

/** Whether some firing matches both. */
export function matchersOverlap(a: Handler, b: Handler, {client, vocabulary}: Dialect): boolean {
  const [first, second] = [parseMatcher(a.event, a.pattern, client), parseMatcher(b.event, b.pattern, client)];
  if (a.pattern === b.pattern || first.mode === 'all' || second.mode === 'all') return true;
  const named = [first, second].flatMap((matcher) => (matcher.mode === 'names' ? matcher.names : []));
  const values = valuesOf(a.event, vocabulary);
  return [...named, ...values].some(
    (value) => matches(a.event, a.pattern, value, client) && matches(b.event, b.pattern, value, client),
  );
}
