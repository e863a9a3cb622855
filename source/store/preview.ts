import {summarise, type SessionSummary} from '../analysis/summary.js';
import {positionNear} from '../base/files/lines.js';
import {errorCode} from '../base/input-error.js';
import {EntryReader} from '../formats/entry-reader.js';
import {type Entry} from '../formats/entry.js';
import {isAppendable, type LogFile} from '../formats/log-file.js';
import {buildSession} from '../session/build-session.js';
import {type Session} from '../session/model.js';

const HEAD_BYTES = 256 * 1024;
const TAIL_BYTES = 1024 * 1024;

function endsOf(file: LogFile): Entry[] {
  if (file.size <= HEAD_BYTES + TAIL_BYTES) return [...new EntryReader(file).read()].flat();
  const head: Entry[] = [];
  for (const entries of new EntryReader(file).read()) {
    head.push(...entries.filter(({kind}) => kind === 'context' || kind === 'prompt'));
    if (head.some(({kind}) => kind === 'prompt') || entries[0]!.offset > HEAD_BYTES) break;
  }
  const position = positionNear(file.path, file.size - TAIL_BYTES);
  return [head, ...new EntryReader(file, {from: {position}}).read()].flat();
}

/** A transcript's first prompt and last rows, to show while the whole is read. */
export function previewOf(file: LogFile): Session | undefined {
  try {
    return isAppendable(file) ? buildSession(file.sessionId!, [{file, entries: endsOf(file)}]) : undefined;
  } catch (error) {
    // Reading the whole names the file and the cause.
    if (errorCode(error)) return undefined;
    throw error;
  }
}

/** Its line in the list, with no figures. */
export function previewSummary(file: LogFile): SessionSummary | undefined {
  const preview = previewOf(file);
  const empty = {main: {rows: []}, subagents: [], hookRuns: [], usage: [], unread: []};
  const hasPrompt = preview?.main.rows.some(({kind}) => kind === 'prompt');
  return preview && (hasPrompt || file.size > TAIL_BYTES)
    ? {...summarise({...preview, ...empty}), isListed: true}
    : undefined;
}
