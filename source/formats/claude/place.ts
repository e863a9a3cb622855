import path from 'node:path';
import {isFile} from '../../base/files/folders.js';
import {asString, type JsonObject} from '../../base/files/json.js';
import {firstRecords, lastRecords} from '../../base/files/records.js';
import {plainName, type LogFile, type Placement} from '../log-file.js';
import {RUN_LOGS} from './layout.js';

const STREAM_TYPES = new Set<unknown>(['system', 'assistant', 'user', 'result']);

/** The session of a conversation record. Titles have no uuid, and may be about another session. */
export function sessionNamedBy(record: JsonObject): string | undefined {
  const named = record['uuid'] ? record['sessionId'] : undefined;
  const isStreamed = record['uuid'] || STREAM_TYPES.has(record['type']);
  return asString(named ?? (isStreamed ? record['session_id'] : undefined)) || undefined;
}

function firstSessionAmong(records: Iterable<JsonObject>): string | undefined {
  for (const record of records) if (sessionNamedBy(record)) return sessionNamedBy(record);
  return undefined;
}

/** The transcripts that can tell whose a file is, when the file itself does not. */
function transcriptsNear({path: file, role}: LogFile): string[] {
  const folder = path.dirname(file);
  if (role === 'meta') return [plainName(file).replace(/\.meta\.json$/, '.jsonl')];
  if (role === 'spill') return [`${path.dirname(folder)}.jsonl`, path.join(folder, '..', 'transcript.jsonl')];
  return RUN_LOGS.includes(plainName(path.basename(file))) ? [path.join(folder, 'transcript.jsonl')] : [];
}

/** A file that no UUID names takes its records' id. */
export function place(file: LogFile): Omit<Placement, 'client'> {
  const {sessionId, agentId, fallbackId} = file;
  if (sessionId !== undefined) return {sessionId, agentId};
  const first = file.role === 'log' ? firstSessionAmong(firstRecords(file.path)) : undefined;
  if (first !== undefined) {
    const last = agentId ? first : firstSessionAmong(lastRecords(file.path, file.size));
    return first === (last ?? first) ? {sessionId: first, agentId} : {fallbackId: first};
  }
  const transcript = transcriptsNear(file)
    .flatMap((near) => [near, `${near}.gz`, `${near}.zst`])
    .find(isFile);
  const id = (transcript && firstSessionAmong(firstRecords(transcript))) ?? fallbackId;
  return agentId || file.role !== 'log' ? {sessionId: id ?? `agent-${agentId}`, agentId} : {fallbackId: id};
}
