import {parseObject, textOf, type JsonObject} from '../../base/files/json.js';
import {type Body, type NoticeTopic} from '../entry.js';
import {field, objectAt, optional} from '../input-fields.js';
import {type SentPart} from '../sent.js';
import {agentName} from './actions.js';
import {blockTexts, contentText, tagged} from './content.js';
import {addedContext, blockedStop} from './hook-effects.js';
import {type Memory} from './memory.js';
import {commandOutcome} from './output.js';

const INJECTED =
  /^(?:# AGENTS\.md instructions|<(?:user_instructions|environment_context|recommended_plugins|turn_aborted|subagent_notification|user_action|user_shell_command|hook_prompt|skill)[ >])/;
const IDE_REQUEST = '## My request for Codex:\n';

export const notice = (topic: NoticeTopic, text: string, more?: Partial<Body<'notice'>>): Body<'notice'> => ({
  kind: 'notice',
  topic,
  text,
  ...more,
});

export const bookkeeping = (label: string, text = ''): Body<'notice'> => notice('bookkeeping', text, {label});

export const isInjected = (text: string): boolean => INJECTED.test(text);

/** An editor puts the open files ahead of what the user typed. */
export function promptBodies(whole: string, memory: Memory): Body[] {
  const {turn, stage, isRewind} = memory;
  const isQueued = (turn && (stage === 'prompted' || stage === 'working')) || undefined;
  memory.stage = 'prompted';
  memory.isRewind = undefined;
  const split = whole.startsWith('# ') ? whole.indexOf(IDE_REQUEST) : -1;
  const text = split < 0 ? whole : whole.slice(split + IDE_REQUEST.length);
  const plan = /^Implement the plan\b/.test(text) ? memory.plan : undefined;
  const prompt: Body = {kind: 'prompt', text, plan, isQueued, isRewind};
  return split < 0 ? [prompt] : [prompt, notice('injected', whole.slice(0, split), {label: 'editor'})];
}

function skillListing(text: string): Body[] {
  const lines = text.slice(text.indexOf('### Available skills')).matchAll(/^- ([\w:.-]+): .*\(file: .*$/gm);
  const listed = Array.from(lines, ([line, name]) => [name!, line.length] as const);
  return [
    {kind: 'skills', names: listed.map(([name]) => name)},
    {kind: 'sent', parts: [{kind: 'skills', name: 'skill listing', text, listed}]},
  ];
}

function sentPart(text: string, kind: string | undefined): SentPart {
  if (kind === 'model.base_instructions') return {kind: 'system', name: 'system prompt', text};
  if (!/^(?:# AGENTS\.md|<user_instructions>)/.test(text))
    return {kind: 'other', name: 'reminders and environment', text};
  const folder = /^# AGENTS\.md instructions for (.+)/.exec(text)?.[1];
  return {kind: 'instructions', name: folder ? `${folder}/AGENTS.md` : 'AGENTS.md', text};
}

const folderIn = (environment: string): string | undefined =>
  tagged(environment, 'cwd') ?? /^Current working directory: (.+)/m.exec(environment)?.[1];

function subagentReport(text: string): Body {
  const report = parseObject(tagged(text, 'subagent_notification') ?? '') ?? {};
  const [status] = Object.keys(objectAt(report, 'status'));
  const label = optional(report, 'agent_path', 'agent_id');
  return notice('task', textOf(report['status']) || text, {label, status: status === 'errored' ? 'failed' : status});
}

function shellOutput(result: string): string {
  const [header = '', code = 0] = /^Exit code: (-?\d+)\nDuration: .*\nOutput:\n?/.exec(result) ?? [];
  return commandOutcome(result.slice(header.length), Number(code)).text;
}

/** One block that Codex or a hook added to the conversation. `kind` is Codex's word for it, in newer releases. */
function injectedBodies(text: string, kind: string | undefined, memory: Memory, isSubagent: boolean): Body[] {
  if (kind === 'hooks.additional_context') return [addedContext(memory, isSubagent, text)];
  const tag = /^<([a-z_ ]+?)(?:>| \w+=)/.exec(text)?.[1];
  switch (tag) {
    case 'hook_prompt':
      return [blockedStop(isSubagent, tagged(text, tag) ?? text)];
    case 'skill':
      return [notice('skill', text, {label: tagged(text, 'name'), from: 'user'})];
    case 'subagent_notification':
      return [subagentReport(text)];
    case 'user_shell_command':
      memory.stage = 'working';
      return [
        notice('shell', tagged(text, 'command') ?? text),
        notice('output', shellOutput(tagged(text, 'result') ?? '')),
      ];
    default: {
      const part = sentPart(text, kind);
      const slot = kind === 'model.base_instructions' ? 'system' : undefined;
      const sent: Body[] = tag === 'skills_instructions' ? skillListing(text) : [{kind: 'sent', parts: [part], slot}];
      // The oldest rollouts name their folder nowhere else.
      const cwd = tag === 'environment_context' && !memory.hasEvents ? folderIn(text) : undefined;
      if (cwd) sent.push({kind: 'context', cwd, client: 'codex'});
      return [notice('injected', text, {label: tag ?? part.name}), ...sent];
    }
  }
}

function replyBodies(item: JsonObject, memory: Memory): Body[] {
  const whole = contentText(item['content']);
  const plan = whole.includes('<proposed_plan>') ? tagged(whole, 'proposed_plan') : undefined;
  if (plan) memory.plan = plan;
  const isRelayed = memory.stage === 'reviewed' || undefined;
  memory.stage = 'working';
  const text = plan ? whole.replace(/<\/?proposed_plan>\n?/g, '') : whole;
  return [
    {kind: 'reply', text, model: memory.model, isInterim: item['phase'] === 'commentary' || undefined, isRelayed},
  ];
}

export function messageBodies(item: JsonObject, memory: Memory, isSubagent: boolean): Body[] {
  if (item['role'] === 'assistant') return replyBodies(item, memory);
  const texts = blockTexts(item['content']);
  if (item['role'] === 'user' && !isInjected(texts[0] ?? '')) {
    const text = texts.join('\n');
    // An event follows for each message that a person typed.
    return memory.hasEvents ? [bookkeeping('user message', text)] : promptBodies(text, memory);
  }
  const kinds = blockTexts(objectAt(item, 'internal_chat_message_metadata_passthrough')['content_item_kinds']);
  return texts.flatMap((text, index) => injectedBodies(text, kinds[index], memory, isSubagent));
}

/** A message from another agent. Its task, for a subagent, is mostly encrypted. */
export function agentMessageBodies(item: JsonObject, memory: Memory): Body[] {
  const whole = contentText(item['content']);
  const [header = '', type] = /^Message Type: (\w+)\n(?:.*\n){0,4}?Payload:\n?/.exec(whole) ?? [];
  const text = whole.slice(header.length).trim();
  if (type !== 'NEW_TASK')
    return [notice('peer', text || '(encrypted)', {from: agentName(field(item, 'author')) || undefined})];
  return promptBodies(text || `${agentName(field(item, 'recipient'))} (the task is encrypted)`, memory);
}
