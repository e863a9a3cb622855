// Builders of synthetic log records. Each record is a second later than the one made before it.
export type Fields = Record<string, unknown>;

let clock = 0;

export function record(type: string, fields: Fields = {}): Fields {
  clock++;
  const timestamp = new Date(Date.UTC(2026, 4, 1, 0, 0, clock)).toISOString();
  return {type, uuid: `record-${clock}`, timestamp, ...fields};
}

export const user = (content: unknown, fields?: Fields): Fields =>
  record('user', {message: {role: 'user', content}, ...fields});

export function assistant(block: string | Fields, message: Fields = {}, fields?: Fields): Fields {
  const content = [typeof block === 'string' ? {type: 'text', text: block} : block];
  const usage = {input_tokens: 1, output_tokens: 1};
  return record('assistant', {
    message: {id: `msg-${clock}`, model: 'claude-sonnet-4-5', content, usage, ...message},
    ...fields,
  });
}

export const call = (id: string, name = 'Bash', input: Fields = {command: 'ls'}): Fields =>
  assistant({type: 'tool_use', id, name, input});

export const result = (id: string, content: unknown = 'ok', fields?: Fields): Fields =>
  user([{type: 'tool_result', tool_use_id: id, content}], fields);

export const failure = (id: string, content: string, fields?: Fields): Fields =>
  user([{type: 'tool_result', tool_use_id: id, content, is_error: true}], fields);

export const attachment = (type: string, fields: Fields = {}): Fields =>
  record('attachment', {attachment: {type, ...fields}});

/** A hook's outcome record; `name` is such as `PreToolUse:Bash`. */
export const hook = (name: string, firing: string, command: string | undefined, fields?: Fields): Fields =>
  attachment('hook_success', {
    hookName: name,
    hookEvent: name.split(':')[0],
    toolUseID: firing,
    command,
    durationMs: 10,
    exitCode: 0,
    ...fields,
  });

/** A line of a run folder's `events.jsonl`. */
export const event = (name: string, sessionId: string, payload: Fields = {}): Fields => ({
  ts: record('clock')['timestamp'],
  event: name,
  session_id: sessionId,
  payload: {session_id: sessionId, hook_event_name: name, ...payload},
});
