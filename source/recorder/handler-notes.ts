import {existsSync} from 'node:fs';
import path from 'node:path';
import {isObject, parseObject} from '../base/files/json.js';
import {decode, FILE_START, lineStartsBefore, readLineAt} from '../base/files/lines.js';
import {type Configuration} from '../formats/configuration.js';
import {formatOf} from '../formats/formats.js';
import {type Handler} from '../formats/hooks/handlers.js';
import {isRecorder} from '../formats/hooks/recorder-command.js';
import {VOCABULARIES} from '../formats/vocabularies.js';
import {appendLine} from './append-line.js';
import {sizeOf} from './copy-file.js';
import {type FollowUp} from './job.js';

/** A settings file that was saved for another reason still has the same handlers. */
const withoutTimes = (handlers: unknown): string =>
  JSON.stringify(handlers, (_key, value: unknown) => (isObject(value) ? {...value, modifiedAt: undefined} : value));

/** If the settings hold the recorder back and it runs all the same, as under a flag that waives trust, so do its like. */
function inForce({handlers, disabled}: Configuration): Handler[] {
  const waived = handlers.some(isRecorder) ? undefined : disabled.find(isRecorder)?.offBecause;
  return [
    ...handlers,
    ...disabled.flatMap(({offBecause, ...handler}) => (waived && offBecause === waived ? handler : [])),
  ];
}

function lastNoted(file: string): unknown {
  if (sizeOf(file) <= 0) return undefined;
  const [offset = 0] = lineStartsBefore(file, sizeOf(file));
  const bytes = readLineAt(file, {...FILE_START, offset})?.bytes;
  return bytes && parseObject(decode(bytes))?.['handlers'];
}

/** Settings change and leave no history, so the run keeps the handlers in force, with a new line at each change. */
export async function noteHandlers({event, ts, client, cwd, runFolder}: FollowUp): Promise<void> {
  const format = formatOf(client);
  const {projectVariable = ''} = VOCABULARIES[format.client];
  const project = process.env[projectVariable] || cwd;
  const handlers = inForce(await (await format.openSettings({})).forProject(project));
  const file = path.join(runFolder, 'handlers.jsonl');
  if (!existsSync(runFolder) || withoutTimes(handlers) === withoutTimes(lastNoted(file))) return;
  appendLine(file, JSON.stringify({ts, session_id: event.sessionId, client, cwd: project, handlers}));
}
