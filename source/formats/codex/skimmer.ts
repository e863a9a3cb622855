import {type Skimmer} from '../format.js';

const HEAD_BYTES = 160;
const HEAD = /^\{"timestamp":"[^"]*",(?:"ordinal":\d+,)?"type":"(\w+)","payload":\{(?:"type":"(\w+)")?/;
const NEXT_RECORD = Buffer.from('}{"timestamp"');
const LAUNCH_KEY = Buffer.from('agent_');
const LONGEST_LAUNCH = 1024;

/** The records and events that tell of tokens, the model, searches, or where a fork's own part begins. */
const WANTED = new Set([
  'token_count',
  'token_usage_record',
  'session_meta',
  'turn_context',
  'thread_settings_applied',
  'task_started',
  'web_search_call',
  'sub_agent_activity',
]);

/** Keeps what a session's cost rests on. A line that does not open as Codex writes them is read in full. */
export const usageSkimmer: Skimmer = (bytes) => {
  const head = HEAD.exec(bytes.toString('latin1', 0, HEAD_BYTES));
  const type = head && (head[1] === 'event_msg' || head[1] === 'response_item' ? head[2] : head[1]);
  if (!type || WANTED.has(type)) return undefined;
  // A launched subagent whose rollout is missing makes the cost partial.
  const mayLaunch = (type === 'function_call_output' || type === 'item_completed') && bytes.length < LONGEST_LAUNCH;
  return (mayLaunch && bytes.includes(LAUNCH_KEY)) || bytes.includes(NEXT_RECORD) ? undefined : null;
};
