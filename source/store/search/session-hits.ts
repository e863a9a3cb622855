import {FILE_START} from '../../base/files/lines.js';
import {type FilePart, type ListedSession} from '../../session/session-list.js';
import {type Query} from './query.js';
import {type Found} from './read-back.js';

/** As long as the ids that tables show. A shorter start must have a digit, so that `decade` stays a word. */
const SHORT_ID_LENGTH = 8;
const SHORTEST_ID_LENGTH = 6;

function hitAt({file, slice}: FilePart, sessionId: string, agentId: string | undefined, typed: string): Found {
  const snippet = agentId ?? sessionId;
  return {
    sessionId,
    agentId,
    kind: 'notice',
    label: agentId ? 'subagent' : 'session',
    snippet,
    marks: [[0, Math.min(typed.length, snippet.length)]],
    corrections: [],
    source: {file: file.path, ...(slice?.from ?? FILE_START)},
    grade: 0,
    isTogether: true,
  };
}

/** A hit at the start of each session or subagent that the query names: by its id, the start of that, or its log's path. */
export function sessionsNamed({wanted}: Query, sessions: ReadonlyMap<string, ListedSession>): Found[] {
  if (wanted.length !== 1) return [];
  const name = wanted[0]!.text.toLowerCase().replace(/^.*[\\/]/, '');
  const typed = name.replace(/^agent-|\.jsonl.*$/g, '');
  const isPrefix = typed.length >= (/\d/.test(typed) ? SHORTEST_ID_LENGTH : SHORT_ID_LENGTH);
  const isNamed = (id: string | undefined): boolean =>
    isPrefix ? Boolean(id?.toLowerCase().startsWith(typed)) : id === typed;
  const found: Found[] = [];
  for (const {id, parts} of sessions.values()) {
    const logs = parts.filter(({file}) => file.role === 'log');
    const main = logs.find(({file}) => !file.agentId) ?? parts[0]!;
    if (isNamed(id) || (name !== typed && /\d/.test(name) && main.file.path.toLowerCase().endsWith(name))) {
      found.push(hitAt(main, id, undefined, typed));
    }
    const ofAgent = logs.find(({file}) => isNamed(file.agentId));
    if (ofAgent) found.push(hitAt(ofAgent, id, ofAgent.file.agentId, typed));
  }
  return found;
}
