import path from 'node:path';
import {namesIn} from '../../base/files/folders.js';
import {openingRecord} from '../../base/files/records.js';
import {type Folder} from '../format.js';
import {plainName, type FileRole, type NamedFile} from '../log-file.js';

const client = 'claude-code';
const AGENT_FILE = /^agent-(.+?)\.(jsonl|meta\.json)$/;
/** The GitHub Action saves `claude-execution-output.json`. Other `.json` files are read only when they are named. */
const CAPTURE_FILE = /\.ndjson$|execution[^.]*\.json$/;
const UUID = /^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/i;
/** What hooks log beside a run folder's copy of the transcript. */
export const RUN_LOGS = ['events.jsonl', 'handlers.jsonl'];
const RUN_FILES = ['transcript.jsonl', ...RUN_LOGS];

/** Only a UUID names a session: `task1/` may hold another session in every run. */
const named = (name: string | undefined): Pick<FileRole, 'sessionId' | 'fallbackId'> =>
  name !== undefined && UUID.test(name) ? {sessionId: name} : {fallbackId: name};

/** Transcripts lie in `<config folder>/projects/<project>/`, and their other files below that. */
function configFolderOf(parts: readonly string[]): string | undefined {
  const projects = parts.lastIndexOf('projects', -2);
  return projects > 0 ? parts.slice(0, projects).join(path.sep) : undefined;
}

const stemOf = (name: string): string => name.slice(0, name.lastIndexOf('.'));

export function rolesIn({parts, has}: Folder): (name: string) => FileRole | null | undefined {
  const folder = parts.at(-1) ?? '';
  const configFolder = configFolderOf(parts);
  if (folder === 'tool-results') return () => ({client, role: 'spill', configFolder, ...named(parts.at(-2))});

  const subagents = parts.lastIndexOf('subagents');
  const workflowId = subagents > 0 && parts[subagents + 1] === 'workflows' ? parts[subagents + 2] : undefined;
  const isNested = subagents > 0 && (folder === 'subagents' || workflowId !== undefined);
  return (name) => {
    const agent = AGENT_FILE.exec(name);
    if (agent) {
      const role = agent[2] === 'jsonl' ? 'log' : 'meta';
      const owner = named(isNested ? parts[subagents - 1] : undefined);
      return {client, role, agentId: agent[1], workflowId, configFolder, ...owner};
    }
    if (folder === 'debug' && name.endsWith('.txt') && UUID.test(stemOf(name))) {
      return {client, role: 'text', sessionId: stemOf(name), isSupplement: true};
    }
    if (!name.endsWith('.jsonl') && !CAPTURE_FILE.test(name)) return undefined;
    if (name === 'journal.jsonl' ? workflowId : name === 'history.jsonl' && has('projects')) return null;
    if (RUN_LOGS.includes(name) && !has('transcript.jsonl') && !has('subagents')) {
      return {client, role: 'log', fallbackId: folder};
    }
    const owner = named(RUN_FILES.includes(name) ? folder : stemOf(name));
    return {client, role: 'log', configFolder: owner.sessionId && configFolder, ...owner};
  };
}

function isLegacyAgentOf(sessionId: string, file: string): boolean {
  if (AGENT_FILE.exec(plainName(path.basename(file)))?.[2] !== 'jsonl') return false;
  return openingRecord(file)?.['sessionId'] === sessionId;
}

export function companionsOf(file: NamedFile): string[] {
  const folder = path.dirname(file.path);
  const inFolder = (name: string): string => path.join(folder, name);
  if (RUN_FILES.includes(plainName(path.basename(file.path)))) {
    return namesIn(folder)
      .filter((name) => name === 'subagents' || RUN_FILES.includes(plainName(name)))
      .map(inFolder);
  }
  if (file.agentId) return [inFolder(`agent-${file.agentId}.meta.json`)];
  const id = file.sessionId ?? file.fallbackId!;
  const debugLog = file.configFolder && file.sessionId ? [path.join(file.configFolder, 'debug', `${id}.txt`)] : [];
  const beside = namesIn(folder).filter((name) => name === id || isLegacyAgentOf(id, inFolder(name)));
  return [...beside.map(inFolder), ...debugLog];
}
