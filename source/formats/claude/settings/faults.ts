import * as z from 'zod/mini';
import {isObject, type JsonObject} from '../../../base/files/json.js';
import {HOOK_EVENTS} from '../../hooks/hook-events.js';
import {GROUP_RULE, HANDLER_RULE, SETTING_RULES} from './accepted-values.js';

export type Keys = ReadonlyArray<string | number>;

export type Fault = {
  /** The way to the wrong value. */
  readonly keys: Keys;
  /** What is wrong with it, such as `must be a number`. */
  readonly cause: string;
  /** Whether Claude Code refuses the whole file. Otherwise it skips this one entry. */
  readonly isFatal: boolean;
};

/** These events can deny a call. Claude Code would rather load nothing from a file than leave out one such hook. */
const GUARD_EVENTS = new Set(['PreToolUse', 'PermissionRequest', 'PreSkillShellCommand']);
const MISPLACED = 'is a hook in the wrong place: it belongs in "hooks", in the list of an event';
const MOST_DEPTH = 4;

const TYPE_NAMES: Readonly<Record<string, string>> = {
  string: 'text',
  boolean: 'true or false',
  int: 'a whole number',
  array: 'a list',
  record: 'an object',
  object: 'an object',
};

function demandOf(issue: z.core.$ZodIssue): string {
  switch (issue.code) {
    case 'invalid_type':
      return TYPE_NAMES[issue.expected] ?? `a ${issue.expected}`;
    case 'invalid_value':
      return issue.values.map((value) => JSON.stringify(value)).join(' or ');
    case 'too_small':
      return `${issue.inclusive ? 'at least' : 'more than'} ${issue.minimum}`;
    case 'too_big':
      return `at most ${issue.maximum}`;
    case 'invalid_union':
      return issue.errors.map(([first]) => demandOf(first!)).join(' or ') || 'a known type of hook, such as "command"';
    default:
      return 'a URL';
  }
}

function faultsAgainst(rule: z.ZodMiniType, value: unknown, keys: Keys, isFatal: boolean): Fault[] {
  return (rule.safeParse(value).error?.issues ?? []).map((issue) => ({
    keys: [...keys, ...(issue.path as Keys)],
    cause: `must be ${demandOf(issue)}`,
    isFatal,
  }));
}

const isGroup = (value: unknown): boolean =>
  isObject(value) && Array.isArray(value['hooks']) && value['hooks'].some(isObject);

/** Guards at any depth of a value in which Claude Code does not look for hooks. */
function misplacedGuards(value: unknown, keys: Keys): Fault[] {
  if (typeof value !== 'object' || value === null || keys.length > MOST_DEPTH) return [];
  return Object.entries(value).flatMap(([name, inner]: [string, unknown]) => {
    const within = [...keys, Array.isArray(value) ? Number(name) : name];
    const isGuard = GUARD_EVENTS.has(name) && Array.isArray(inner) && inner.length > 0;
    return isGuard ? {keys: within, cause: MISPLACED, isFatal: true} : misplacedGuards(inner, within);
  });
}

/** The faults in a `hooks` value, and the entries that have none. */
export function checkHooks(hooks: unknown): {valid: JsonObject; faults: Fault[]} {
  if (hooks === undefined || hooks === null) return {valid: {}, faults: []};
  if (!isObject(hooks)) {
    const isFatal = Array.isArray(hooks) && hooks.some(isGroup);
    return {valid: {}, faults: [{keys: ['hooks'], cause: 'is not an object of events', isFatal}]};
  }
  const faults: Fault[] = [];
  const valid = Object.entries(hooks).map(([event, groups]) => {
    const isFatal = GUARD_EVENTS.has(event);
    const passes = (rule: z.ZodMiniType, value: unknown, ...keys: Keys): boolean =>
      faults.length === faults.push(...faultsAgainst(rule, value, ['hooks', event, ...keys], isFatal));
    faults.push(...misplacedGuards(groups, ['hooks', event]));
    if (!Array.isArray(groups)) {
      const isKnown = HOOK_EVENTS.has(event);
      // Under any other name it is harmless, such as a "_comment".
      if (groups !== null && (isKnown || isGroup(groups))) {
        faults.push({keys: ['hooks', event], cause: 'is not a list', isFatal: isFatal || !isKnown});
      }
      return [event, []];
    }
    const kept = groups.flatMap((group: {hooks: unknown[]}, index) =>
      passes(GROUP_RULE, group, index)
        ? {...group, hooks: group.hooks.filter((handler, at) => passes(HANDLER_RULE, handler, index, 'hooks', at))}
        : [],
    );
    return [event, kept];
  });
  return {valid: Object.fromEntries(valid) as JsonObject, faults};
}

/** The faults outside `hooks`. */
export function checkSettings(settings: JsonObject): Fault[] {
  return Object.entries(settings).flatMap(([key, value]) => {
    const rule = SETTING_RULES.get(key);
    if (rule) {
      return [
        ...faultsAgainst(rule, value, [key], true),
        ...(key === 'permissions' ? misplacedGuards(value, [key]) : []),
      ];
    }
    // Servers, plugins and marketplaces have names of the user's choosing, and hooks of their own.
    if (key === 'hooks' || /mcp|plugin|marketplace/i.test(key)) return [];
    const guards = misplacedGuards({[key]: value}, []);
    const isHook = guards.length === 0 && [value].flat().some(isGroup);
    return isHook ? {keys: [key], cause: MISPLACED, isFatal: !HOOK_EVENTS.has(key)} : guards;
  });
}

/** Such as `hooks.Stop[0].matcher must be text`. */
export const describeFault = ({keys, cause}: Fault): string =>
  `${keys.map((key, index) => (typeof key === 'number' ? `[${key}]` : index > 0 ? `.${key}` : key)).join('')} ${cause}`;
