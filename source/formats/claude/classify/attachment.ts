import {type Body} from '../../entry.js';
import {type AttachmentRecord} from '../transcript-schemas.js';
import {isAtLeast} from '../../version.js';
import {contentText} from './content.js';
import {attachmentTrace, isHookAttachment} from './hook-traces.js';
import {spokenBodies} from './speaker.js';
import {bookkeeping, notice, splitInjected, taskNotification} from './user-text.js';

type Attachment = AttachmentRecord['attachment'];

const BOOKKEEPING_FAMILY = /^(?:plan_mode|auto_mode)|_(?:reminder|delta|reference|record)$/;
const BOOKKEEPING = new Set([
  'command_permissions',
  'date',
  'date_change',
  'diagnostics',
  'directory',
  'dynamic_skill',
  'edited_text_file',
  'environment',
  'file',
  'instructions',
  'invoked_skills',
  'model',
  'model_call',
  'nested_memory',
  'opened_file_in_ide',
  'prompt_snapshot',
  'remote_session_change',
  'selected_lines_in_ide',
  'session_context',
  'structured_output',
]);

function queuedBodies(text: string, attachment: Attachment): Body[] {
  const {commandMode} = attachment;
  if (commandMode === 'task-notification') return [taskNotification(text)];
  if (commandMode === 'bash') return [notice('shell', text)];
  return text.trim() ? spokenBodies(text, attachment, undefined) : [bookkeeping('queued_command')];
}

/** The oldest release that has been seen to submit a task's notice like a prompt in the middle of a turn. */
const SUBMITS_MID_TURN = [2, 1, 358];

function queuedCommand({attachment, version}: AttachmentRecord): Body[] {
  const isSubmitted = isAtLeast(version, SUBMITS_MID_TURN) || undefined;
  const queuedText = contentText(attachment.prompt);
  return queuedBodies(splitInjected(queuedText).typed, attachment).map((body) =>
    body.kind === 'prompt'
      ? {...body, isQueued: true}
      : body.kind === 'notice'
        ? {...body, queuedText, isSubmitted}
        : body,
  );
}

/** A sentinel only marks where a goal was set or cleared, which the command's own row shows. */
function goalStatus({condition, met, sentinel, reason}: Attachment): Body {
  if (sentinel) return bookkeeping('goal_status', condition ?? '');
  return {...notice('goal', reason ?? condition ?? '', condition ?? undefined), status: met ? 'met' : 'not met'};
}

function skillListing({names, content}: Attachment): Body[] {
  const listed = names ?? [...contentText(content).matchAll(/^- ([\w.:/-]+?)(?:: |$)/gm)].map((found) => found[1]!);
  return [{kind: 'skills', names: listed}, bookkeeping('skill_listing', `${listed.length} skills`)];
}

export function classifyAttachment(record: AttachmentRecord): Body[] | undefined {
  const {attachment, rendered} = record;
  const {type} = attachment;
  if (isHookAttachment(type)) return [attachmentTrace(attachment) ?? bookkeeping('internal hook')];
  if (type === 'queued_command') return queuedCommand(record);
  if (type === 'skill_listing') return skillListing(attachment);
  if (type === 'goal_status') return [goalStatus(attachment)];
  if (BOOKKEEPING.has(type) || BOOKKEEPING_FAMILY.test(type))
    return [bookkeeping(type, attachment.filename ?? attachment.path ?? '')];
  // Whatever its type, an attachment that was rendered is context that the client gave the model.
  return rendered && !type.includes('hook') ? [notice('injected', contentText(rendered), type)] : undefined;
}
