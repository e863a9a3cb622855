import {type LogReader} from '../format.js';
import {ClaudeClassifier, describeAgent, type ClaudeState} from './classifier.js';
import {place} from './place.js';
import {isLogEvidence} from './records.js';
import {usageSkimmer} from './skimmers.js';

export const claudeReader: LogReader = {
  recognises: isLogEvidence,
  trustsName: ({agentId, sessionId, path}) => agentId !== undefined || path.endsWith(`${sessionId}.jsonl`),
  place,
  classifier: (file, state) => new ClaudeClassifier(file, state as ClaudeState | undefined),
  describe: describeAgent,
  skimmer: (depth) => (depth === 'usage' ? usageSkimmer() : undefined),
};
