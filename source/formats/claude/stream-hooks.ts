import {toMillis} from '../../base/files/fields.js';
import {asString, type JsonObject} from '../../base/files/json.js';
import {type Body} from '../entry.js';
import {eventOf, outcomeOfExit} from '../hooks/hook-events.js';
import {outputEffects} from './classify/hook-traces.js';

/** What a stream's `hook_started`, `hook_progress` or `hook_response` tells of a run. None of them names its command. */
export function streamHookBodies(record: JsonObject): Body[] {
  const text = (key: string): string | undefined => asString(record[key]) || undefined;
  const name = text('hook_name');
  const event = text('hook_event') ?? eventOf(name ?? 'Hook');
  const at = toMillis(text('written_at') ?? text('timestamp'));
  const shared = {kind: 'trace', form: 'stream', event, name, runId: text('hook_id'), at, text: ''} as const;
  if (record['subtype'] !== 'hook_response') return [{...shared, outcome: 'started'}];

  const exitCode = typeof record['exit_code'] === 'number' ? record['exit_code'] : undefined;
  const [stdout, stderr] = [text('stdout'), text('stderr')];
  const ended = outcomeOfExit(exitCode ?? Number(record['outcome'] === 'error'));
  const outcome = record['outcome'] === 'cancelled' ? 'cancelled' : ended;
  const effects = outcome === 'ok' ? outputEffects(event, stdout) : {};
  const contextBytes = effects.context ? Buffer.byteLength(effects.context) : undefined;
  return [{...shared, outcome, exitCode, stdout, stderr, ...effects, contextBytes}];
}
