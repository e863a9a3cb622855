/** What a file's path says about it. Its lines are still recognised by content. */
export type FileRole = {
  /** `meta` describes a subagent; `spill` is tool output too long for the transcript. */
  readonly role: 'log' | 'meta' | 'spill';
  /** The session that owns the whole file. Absent where each line names its own. */
  readonly sessionId?: string;
  readonly agentId?: string;
  /** The session of transcript records, when the file turns out to hold any. */
  readonly fallbackId?: string;
  readonly workflowId?: string;
};

const AGENT_FILE = /^agent-(.+?)\.(jsonl|meta\.json)$/;
const UUID = /^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/i;

/** `parts` is the path of the file's folder. `isRunFolder` says that it holds a transcript copy, and so names the session. */
export function roleOf(parts: readonly string[], name: string, isRunFolder: boolean): FileRole | undefined {
  const folder = parts.at(-1) ?? '';
  if (folder === 'tool-results') return {role: 'spill', sessionId: parts.at(-2)};

  const subagents = parts.lastIndexOf('subagents');
  const workflowId = subagents > 0 && parts[subagents + 1] === 'workflows' ? parts[subagents + 2] : undefined;
  const agent = AGENT_FILE.exec(name);
  if (agent) {
    const isNested = subagents > 0 && (folder === 'subagents' || workflowId !== undefined);
    const sessionId = isNested ? parts[subagents - 1] : undefined;
    return {role: agent[2] === 'jsonl' ? 'log' : 'meta', agentId: agent[1], sessionId, workflowId};
  }

  if (!name.endsWith('.jsonl') || (workflowId && name === 'journal.jsonl')) return undefined;
  if (name === 'transcript.jsonl' || (name === 'events.jsonl' && isRunFolder)) return {role: 'log', sessionId: folder};
  const stem = name === 'events.jsonl' ? folder : name.slice(0, -'.jsonl'.length);
  return name !== 'events.jsonl' && UUID.test(stem) ? {role: 'log', sessionId: stem} : {role: 'log', fallbackId: stem};
}
