import * as z from 'zod/mini';
import {anything, flag, lenient, number, strings, text, time} from '../../base/files/fields.js';
import {responseFields, usageSchema} from './usage-schema.js';

const envelope = {
  uuid: text,
  parentUuid: text,
  timestamp: time,
  sessionId: text,
  isSidechain: flag,
  agentId: text,
  cwd: text,
  gitBranch: text,
  version: text,
  entrypoint: text,
  teamName: text,
  agentName: text,
};

// Loose, because all the text of a block of a new type is shown.
const block = z.looseObject({
  type: z.string(),
  text,
  thinking: text,
  id: text,
  name: text,
  input: anything,
  tool_use_id: text,
  content: anything,
  is_error: flag,
  source: lenient(z.looseObject({media_type: text})),
});

// A block of no known shape must not take its neighbours with it.
export const contentSchema = z.union([z.string(), z.array(z.catch(block, {type: 'malformed'}))]);

const provenance = {
  isMeta: flag,
  origin: lenient(z.object({kind: text, subkind: text, name: text, from: text, server: text})),
};

export const userSchema = z.object({
  ...envelope,
  type: z.literal('user'),
  message: z.object({content: contentSchema}),
  ...provenance,
  isCompactSummary: flag,
  sourceToolUseID: text,
  toolDenialKind: text,
  toolDenialByPerson: flag,
  toolCallEnded: text,
  queueTranscriptOnly: flag,
  turnOrigin: text,
  toolResultFileRefusal: lenient(z.object({reason: text})),
  permissionDecision: lenient(z.object({decision: text, source: text})),
  planContent: text,
  toolUseResult: anything,
});

export const assistantSchema = z.object({
  ...envelope,
  type: z.literal('assistant'),
  message: z.object({
    id: text,
    model: text,
    stop_reason: text,
    content: lenient(contentSchema),
    usage: lenient(usageSchema),
  }),
  isApiErrorMessage: flag,
  requestRef: text,
  ...responseFields,
});

export const systemSchema = z.object({
  ...envelope,
  type: z.literal('system'),
  subtype: text,
  content: text,
  level: text,
  toolUseID: text,
  durationMs: number,
  hookInfos: lenient(z.array(z.object({command: text, promptText: text, durationMs: number}))),
  hookErrors: strings,
  compactMetadata: lenient(z.object({trigger: text, preTokens: number})),
  error: anything,
  retryAttempt: number,
  isForkedSkillReply: flag,
  commandRun: lenient(z.object({command: text})),
  prompt: text,
});

export const attachmentSchema = z.object({
  ...envelope,
  type: z.literal('attachment'),
  rendered: anything,
  attachment: z.object({
    ...provenance,
    type: z.string(),
    content: anything,
    hookName: text,
    hookEvent: text,
    toolUseID: text,
    command: text,
    durationMs: number,
    exitCode: number,
    stdout: text,
    stderr: text,
    timedOut: flag,
    blockingError: lenient(z.union([z.string(), z.object({blockingError: text, command: text})])),
    message: text,
    decision: text,
    response: anything,
    prompt: lenient(contentSchema),
    commandMode: text,
    names: strings,
    filename: text,
    path: text,
    condition: text,
    met: flag,
    sentinel: flag,
    reason: text,
  }),
});

export const progressSchema = z.object({
  ...envelope,
  type: z.literal('progress'),
  toolUseID: text,
  parentToolUseID: text,
  data: z.object({type: z.string(), hookEvent: text, hookName: text, command: text, agentId: text, message: anything}),
});

/** Titles, queue operations and the like, and whatever else has a `type`. */
export const otherSchema = z.object({
  ...envelope,
  type: z.string(),
  customTitle: text,
  aiTitle: text,
  summary: text,
  leafUuid: text,
  operation: text,
  reason: text,
  content: lenient(contentSchema),
  prUrl: text,
  id: text,
  toolUseId: text,
  provider: text,
  relocatedCwd: text,
});

export const agentMetaSchema = z.object({
  agentType: text,
  description: text,
  toolUseId: text,
  parentAgentId: text,
  name: text,
  teamName: text,
});

export type Block = z.infer<typeof block>;
export type Content = z.infer<typeof contentSchema>;
export type Envelope = z.infer<z.ZodMiniObject<typeof envelope>>;
export type Provenance = z.infer<z.ZodMiniObject<typeof provenance>>;
export type UserRecord = z.infer<typeof userSchema>;
export type AssistantRecord = z.infer<typeof assistantSchema>;
export type SystemRecord = z.infer<typeof systemSchema>;
export type AttachmentRecord = z.infer<typeof attachmentSchema>;
export type ProgressRecord = z.infer<typeof progressSchema>;
export type OtherRecord = z.infer<typeof otherSchema>;
export type AgentMetaRecord = z.infer<typeof agentMetaSchema>;
