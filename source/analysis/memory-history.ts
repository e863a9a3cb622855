import {type ConfigurationOptions} from '../formats/configuration.js';
import {checkPaths} from '../formats/discover.js';
import {SessionReader} from '../session/session-reader.js';
import {type RefreshableHistory} from './history.js';
import {type Backend, type KeptRow} from './history/backend.js';
import {LogHistory} from './history/log-history.js';
import {answerTask, skimTask} from './history/session-task.js';

export function memoryBackend(): Backend {
  const tables = new Map<string, Map<string, KeptRow<string>>>();
  const tableOf = (name: string): Map<string, KeptRow<string>> => tables.getOrInsertComputed(name, () => new Map());
  return {
    get: (name, keys = [...tableOf(name).keys()]) =>
      keys.flatMap((key) => {
        const row = tableOf(name).get(key);
        return row ? [[key, row[1], JSON.parse(row[2])] as const] : [];
      }),
    put(rows) {
      for (const [name, key, stamp, json] of rows) tableOf(name).set(key, [key, stamp, json]);
    },
    async run(tasks, settings, onResult) {
      for (const task of tasks) {
        const {id, parts} = task.session;
        const read = (): SessionReader => new SessionReader(id).read(parts);
        const skimmed = task.isSkimmed ? await skimTask(task, settings) : undefined;
        onResult(task, skimmed ?? (await answerTask(task, read(), settings)));
      }
    },
  };
}

/**
 * The logs under `paths` (or in the default places). It writes nothing and uses no index. Sessions are read one at a
 * time, and only their figures are held. A bad path is an `InputError`.
 */
export function openHistory(paths: readonly string[] = [], options: ConfigurationOptions = {}): RefreshableHistory {
  checkPaths(paths);
  const history = new LogHistory({...options, paths}, memoryBackend());
  return {
    sessions: (selection) => history.sessions(selection),
    facet: (name, selection) => history.facet(name, selection),
    session: (id) => history.session(id),
    configuration: (project, origin) => history.configuration(project, origin),
    problems: () => history.placements().then(() => history.problems()),
    refresh: () => history.refresh(),
  };
}
