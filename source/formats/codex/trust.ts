import {createHash} from 'node:crypto';
import {type JsonObject} from '../../base/files/json.js';
import {numberAt, objectAt} from '../input-fields.js';
import {EVENTS} from './hook-rules.js';

/** One handler, where its file has it. */
export type Declared = {
  readonly event: string;
  readonly matcher: string | undefined;
  readonly handler: JsonObject;
  /** Its group's index and its own, as in `0:1`. */
  readonly position: string;
};

const DEFAULT_TIMEOUT = 600;
/** These events do not wait for long, so their timeouts have another default and a cap. */
const BRIEF = {events: ['SessionEnd', 'Interrupt'], timeout: 1, cap: 3};

const snakeCase = (event: string): string => event.replace(/\B[A-Z]/g, '_$&').toLowerCase();

/** What Codex stores when the user trusts a command: a hash of the handler with its defaults filled in. */
export function hashOf({event, matcher, handler}: Declared): string {
  const given = numberAt(handler, 'timeout');
  const timeout = BRIEF.events.includes(event)
    ? Math.min(given ?? BRIEF.timeout, BRIEF.cap)
    : (given ?? DEFAULT_TIMEOUT);
  // The keys are in alphabetical order, as Codex hashes them.
  const identity = {
    event_name: snakeCase(event),
    hooks: [
      {
        additionalContextLimit: handler['additionalContextLimit'] ?? undefined,
        async: handler['async'] ?? false,
        command: (process.platform === 'win32' && handler['commandWindows']) || handler['command'],
        statusMessage: handler['statusMessage'] ?? undefined,
        timeout: Math.max(1, timeout),
        type: 'command',
      },
    ],
    matcher: EVENTS.get(event) ? matcher : undefined,
  };
  return `sha256:${createHash('sha256').update(JSON.stringify(identity)).digest('hex')}`;
}

/** The name under which `hooks.state` in the user's `config.toml` holds a handler. `source` is its file or plugin. */
export const stateKeyOf = (source: string, {event, position}: Declared): string =>
  `${source}:${snakeCase(event)}:${position}`;

/** Why Codex does not run a handler that is not managed; undefined when it does. */
export function distrustOf(source: string, declared: Declared, states: JsonObject): string | undefined {
  const {enabled, trusted_hash: trusted} = objectAt(states, stateKeyOf(source, declared));
  if (enabled === false) return "it is switched off in Codex's /hooks";
  if (trusted === undefined) return 'Codex does not trust it yet: review it with /hooks';
  const hasChanged = declared.handler['type'] === 'command' && trusted !== hashOf(declared);
  return hasChanged ? 'it has changed since you trusted it: review it again with /hooks' : undefined;
}
