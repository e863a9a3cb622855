import {describeError} from '../../base/input-error.js';
import {NO_CONFIGURATION, type Configuration} from '../../formats/configuration.js';
import {type Session} from '../../session/model.js';
import {type SessionReader} from '../../session/session-reader.js';
import {facetOf, loadFacet} from '../facets.js';
import {shareOf} from '../forks/share.js';
import {type SessionResult, type SessionTask} from './backend.js';
import {settingsStamp, type Settings} from './settings.js';

async function facetsOf(whole: Session | undefined, task: SessionTask, settings: Settings): Promise<SessionResult> {
  const {names} = task;
  if (!whole) return {values: Object.fromEntries(names.map((name) => [name, 'null']))};

  const {session, counts} = shareOf(whole, task.ceded, task.range ?? {});
  const values: SessionResult['values'] = {};
  let configuration: Configuration | undefined;
  for (const name of names) {
    try {
      const used = facetOf(name).usesConfiguration
        ? (configuration ??= await settings.of(session.project, session))
        : NO_CONFIGURATION;
      values[name] = JSON.stringify((await loadFacet(name))(session, {counts, configuration: used}) ?? null);
    } catch (error) {
      // A fault in one report must not stop the others. It shows when that report is asked for.
      if (name === task.names[0]) throw error;
    }
  }
  return {values, settings: configuration && settingsStamp(configuration, whole.endedAt)};
}

/** The task's facets, from a reader that has read its session. */
export async function answerTask(task: SessionTask, reader: SessionReader, settings: Settings): Promise<SessionResult> {
  if (task.names.length === 0) return {values: {}};
  const {problems, isFailed} = reader;
  try {
    return {...(await facetsOf(reader.session, task, settings)), problems, isFailed};
  } catch (error) {
    // One session that trips up our code is named and left out, and the report still covers the others.
    const message = `session ${reader.id} is left out, because it could not be analysed: ${describeError(error)}`;
    const fault = {file: task.session.parts[0]!.file.path, message};
    return {values: {[task.names[0]!]: 'null'}, problems: [...problems, fault], isFailed: true};
  }
}

/** The same from the token counts alone. Undefined when the session has to be read in full. */
export async function skimTask(task: SessionTask, settings: Settings): Promise<SessionResult | undefined> {
  const {id, parts} = task.session;
  const {readUsage} = await import('../../session/read-usage.js');
  if (parts.some(({slice, file}) => slice && !file.isSupplement)) return undefined;
  try {
    const session = readUsage(
      id,
      parts.flatMap(({file, slice}) => (slice ? [] : file)),
    );
    return {...(await facetsOf(session, task, settings)), isSkimmed: true};
  } catch {
    // The full reading names the file and the cause.
    return undefined;
  }
}
