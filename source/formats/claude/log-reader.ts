import {type Depth, type LogReader, type Skimmer} from '../format.js';
import {plainName, type LogFile} from '../log-file.js';
import {ClaudeClassifier, describeAgent, type ClaudeState} from './classifier.js';
import {classifyDebugLine} from './debug-log.js';
import {place} from './place.js';
import {isLogEvidence} from './records.js';
import {usageSkimmer} from './usage-skimmer.js';

/** Copies of the messages sent to the model, which repeat the conversation. */
const REQUEST_BODY = /^\{"type":"api-request-blob"/;
const OPENING_BYTES = 32;
const LETTER_A = 0x61;
const TYPE_AT = '{"type":"'.length;

const withoutRequestBodies: Skimmer = (bytes) =>
  bytes[TYPE_AT] === LETTER_A && REQUEST_BODY.test(bytes.toString('latin1', 0, OPENING_BYTES)) ? null : undefined;

function skimmer(depth: Depth, {role}: LogFile): Skimmer | undefined {
  if (role === 'text') return depth === 'usage' ? Object.assign(() => null, {keys: []}) : undefined;
  return depth === 'usage' ? usageSkimmer() : withoutRequestBodies;
}

function trustInName({agentId, sessionId, configFolder, path}: LogFile): 'proof' | 'hint' | undefined {
  if (agentId !== undefined) return 'proof';
  if (!plainName(path).endsWith(`${sessionId}.jsonl`)) return undefined;
  return configFolder ? 'proof' : 'hint';
}

export const claudeReader: LogReader = {
  recognises: isLogEvidence,
  trustInName,
  place,
  classifier: (file, state) => new ClaudeClassifier(file, state as ClaudeState | undefined),
  describe: describeAgent,
  classifyText: classifyDebugLine,
  skimmer,
};
