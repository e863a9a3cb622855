// Builders of synthetic Codex rollouts. Each record is a second later than the one made before it.
import {type Session} from '../../source/session/model.js';
import {loadSessions} from '../../source/session/walk-sessions.js';
import {type Fields} from '../support/records.js';
import {inHome, inProject, writeLines} from '../support/world.js';

let clock = Date.UTC(2026, 4, 1);

/** A version 7 UUID made now. */
export function newId(): string {
  const time = (clock += 1000).toString(16).padStart(12, '0');
  return `${time.slice(0, 8)}-${time.slice(8)}-7000-8000-${time}`;
}

export const line = (type: string, payload: Fields): Fields => ({
  timestamp: new Date((clock += 1000)).toISOString(),
  type,
  payload,
});

export const event = (type: string, fields?: Fields): Fields => line('event_msg', {type, ...fields});
export const item = (type: string, fields?: Fields): Fields => line('response_item', {type, ...fields});
export const completed = (type: string, fields?: Fields): Fields => event('item_completed', {item: {type, ...fields}});

export const meta = (id: string, fields?: Fields): Fields =>
  line('session_meta', {id, cwd: inProject(), cli_version: '0.150.0', source: 'cli', ...fields});

export const childOf = (parent: string, depth = 1): Fields => ({
  source: {subagent: {thread_spawn: {parent_thread_id: parent, depth, agent_role: 'explorer'}}},
});

export const message = (role: string, text: string, fields?: Fields): Fields =>
  item('message', {role, content: [{type: 'input_text', text}], ...fields});

export const turn = (prompt: string, model = 'gpt-5.5'): Fields[] => [
  event('task_started', {turn_id: newId()}),
  line('turn_context', {model}),
  message('user', prompt),
  event('user_message', {message: prompt}),
];

export const reply = (text: string): Fields[] => [event('agent_message', {message: text}), message('assistant', text)];

export const call = (id: string, name: string, input: Fields | string, fields?: Fields): Fields =>
  typeof input === 'string'
    ? item('custom_tool_call', {call_id: id, name, input})
    : item('function_call', {call_id: id, name, arguments: JSON.stringify(input), ...fields});

export const output = (id: string, ...texts: string[]): Fields =>
  item('function_call_output', {
    call_id: id,
    output: texts.length === 1 ? texts[0] : texts.map((text) => ({type: 'input_text', text})),
  });

export const exited = (code: number, text: string): string =>
  `Chunk ID: 1\nWall time: 0.1 seconds\nProcess exited with code ${code}\nOutput:\n${text}`;

export const counts = (input: number, cached = 0): Fields => ({
  input_tokens: input,
  cached_input_tokens: cached,
  output_tokens: 10,
  total_tokens: input + 10,
});

export const tokenCount = (last: number, total: number): Fields =>
  event('token_count', {info: {total_token_usage: counts(total), last_token_usage: counts(last)}, rate_limits: null});

export const inCodex = (...parts: string[]): string => inHome('.codex', ...parts);

export const writeRollout = (id: string, lines: ReadonlyArray<Fields | string>, suffix = ''): string =>
  writeLines(inCodex('sessions', '2026', '05', '01', `rollout-2026-05-01T00-00-00-${id}${suffix}.jsonl`), lines);

export const codexSessions = (): Session[] => loadSessions([inCodex()]).sessions;

export function threadOf(lines: ReadonlyArray<Fields | string>, fields?: Fields): Session {
  const id = newId();
  writeRollout(id, [meta(id, fields), ...lines]);
  return codexSessions().find((session) => session.id === id)!;
}
