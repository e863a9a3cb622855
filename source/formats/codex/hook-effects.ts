// Codex logs no hook run, only what a hook did to the conversation.
import {type Body} from '../entry.js';
import {hookToolName} from './hook-rules.js';
import {type Memory} from './memory.js';

type Trace = Body<'trace'>;

const trace = (event: string, facts: Partial<Trace>): Trace => ({
  kind: 'trace',
  form: 'record',
  event,
  name: event,
  outcome: 'ok',
  text: '',
  ...facts,
});

const toolTrace = (event: string, {callId, name}: NonNullable<Memory['lastCall']>, facts: Partial<Trace>): Trace =>
  trace(event, {name: `${event}:${hookToolName(name)}`, firing: callId, ...facts});

export const blockedCall = (call: NonNullable<Memory['lastCall']>, text: string): Trace =>
  toolTrace('PreToolUse', call, {outcome: 'blocked', text});

export const blockedStop = (isSubagent: boolean, text: string): Trace =>
  trace(isSubagent ? 'SubagentStop' : 'Stop', {form: 'feedback', outcome: 'blocked', text});

export const blockedPrompt = (): Trace =>
  trace('UserPromptSubmit', {outcome: 'blocked', text: 'The turn ended before its prompt reached the model'});

/** The record does not name the event, so it is told by how far the turn has come. */
export function addedContext({stage, lastCall}: Memory, isSubagent: boolean, context: string): Trace {
  const facts = {context, contextBytes: Buffer.byteLength(context)};
  if (stage === 'working' && lastCall) return toolTrace('PostToolUse', lastCall, facts);
  return trace(stage === 'prompted' ? 'UserPromptSubmit' : isSubagent ? 'SubagentStart' : 'SessionStart', facts);
}
