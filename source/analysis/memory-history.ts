import {ConfigurationReader} from '../formats/claude/settings/reader.js';
import {NO_CONFIGURATION, type ConfigurationOptions} from '../formats/configuration.js';
import {loadSessions} from '../session/load-sessions.js';
import {computeFacet, usesConfiguration} from './facets.js';
import {countingRule, findRelatives, fingerprintOf} from './forks.js';
import {type History} from './history.js';
import {findSession, newestFirst, oldestFirst, select} from './selection.js';
import {summarise} from './summary.js';

/** Reads the logs under `paths` (or in the default places) into memory. It writes nothing and uses no index. */
export function openHistory(paths: readonly string[] = [], options: ConfigurationOptions = {}): History {
  const {sessions, problems} = loadSessions(paths, options);
  const settings = new ConfigurationReader(options);
  return {
    sessions: async (selection = {}) => select(sessions, selection).sort(newestFirst).map(summarise),
    session: async (id) => findSession(sessions, id),
    configuration: (project) => settings.forProject(project),
    problems: async () => problems,
    async facet(name, selection = {}) {
      const selected = select(sessions, selection).sort(oldestFirst);
      const relatives = findRelatives(selected.map(fingerprintOf));
      return Promise.all(
        selected.map(async (session, index) => {
          const {id: sessionId, project} = session;
          const others = [...(relatives.get(index) ?? [])].map((other) => selected[other]!);
          const configuration = usesConfiguration(name) ? await settings.forProject(project) : NO_CONFIGURATION;
          const counts = countingRule(session, others, selection);
          return {sessionId, project, value: await computeFacet(name, session, {configuration, counts})};
        }),
      );
    },
  };
}
