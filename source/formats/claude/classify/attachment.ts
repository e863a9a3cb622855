import {type Body} from '../../entry.js';
import {type AttachmentRecord} from '../transcript-schemas.js';
import {contentText} from './content.js';
import {attachmentTrace, isHookAttachment} from './hook-traces.js';
import {bookkeeping, markedBodies, notice, splitInjected, taskNotification} from './user-text.js';

type Attachment = AttachmentRecord['attachment'];

const BOOKKEEPING_FAMILY = /^(?:plan_mode|auto_mode)|_(?:reminder|delta|reference)$/;
const BOOKKEEPING = new Set([
  'command_permissions',
  'date_change',
  'diagnostics',
  'directory',
  'dynamic_skill',
  'edited_text_file',
  'file',
  'invoked_skills',
  'nested_memory',
  'opened_file_in_ide',
  'selected_lines_in_ide',
  'structured_output',
]);

function queuedCommand({prompt, commandMode}: Attachment): Body[] {
  const text = splitInjected(contentText(prompt)).typed;
  if (commandMode === 'task-notification') return [taskNotification(text)];
  if (commandMode === 'bash') return [notice('shell', text)];
  if (!text.trim()) return [bookkeeping('queued_command')];
  return markedBodies(text, undefined) ?? [{kind: 'prompt', text, isQueued: true}];
}

function skillListing({names, content}: Attachment): Body[] {
  const listed = names ?? [...contentText(content).matchAll(/^- ([\w.:/-]+?)(?:: |$)/gm)].map((found) => found[1]!);
  return [{kind: 'skills', names: listed}, bookkeeping('skill_listing', `${listed.length} skills`)];
}

export function classifyAttachment({attachment}: AttachmentRecord): Body[] | undefined {
  const {type} = attachment;
  if (isHookAttachment(type)) return [attachmentTrace(attachment) ?? bookkeeping('internal hook')];
  if (type === 'queued_command') return queuedCommand(attachment);
  if (type === 'skill_listing') return skillListing(attachment);
  if (!BOOKKEEPING.has(type) && !BOOKKEEPING_FAMILY.test(type)) return undefined;
  return [bookkeeping(type, attachment.filename ?? attachment.path ?? '')];
}
