import {FILE_START} from '../../base/files/lines.js';
import {type ListedSession} from '../../session/session-list.js';
import {type Query} from './query.js';
import {type Found} from './read-back.js';

/** As long as the ids that tables show. A shorter start must have a digit, so that `decade` stays a word. */
const SHORT_ID_LENGTH = 8;
const SHORTEST_ID_LENGTH = 6;

/** A hit at the start of each session whose id the query is, or begins. */
export function sessionsNamed({wanted}: Query, sessions: ReadonlyMap<string, ListedSession>): Found[] {
  const typed = wanted.length === 1 ? wanted[0]!.text.toLowerCase() : '';
  const isPrefix = typed.length >= (/\d/.test(typed) ? SHORTEST_ID_LENGTH : SHORT_ID_LENGTH);
  const named = [...sessions.values()].filter(({id}) => (isPrefix ? id.toLowerCase().startsWith(typed) : id === typed));
  return named.map(({id, parts}) => {
    const {file, slice} = parts.find(({file}) => file.role === 'log' && !file.agentId) ?? parts[0]!;
    return {
      sessionId: id,
      kind: 'notice',
      label: 'session',
      snippet: id,
      marks: [[0, typed.length]],
      corrections: [],
      source: {file: file.path, ...(slice?.from ?? FILE_START)},
      grade: 0,
      isTogether: true,
    };
  });
}
