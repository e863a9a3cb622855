import {type Configuration} from '../../formats/configuration.js';
import {type Client} from '../../formats/entry.js';
import {formatOf, FORMATS} from '../../formats/formats.js';
import {VOCABULARIES} from '../../formats/vocabularies.js';
import {type History, type SessionFacet} from '../history.js';
import {type Site} from './script-faults.js';

export type Examined = SessionFacet<'health'>;

/** The sessions that one client ran in one project with one profile, and that set-up's settings today. */
export type SetUp = Site & {
  readonly client: Client;
  readonly configuration: Configuration;
  /** When the client last had a session with an event log, in any project. */
  readonly lastRecordedAt: number;
  /** Oldest first. */
  readonly sessions: readonly Examined[];
};

/** What a client's sessions add to what is known of it: the tools that they called, and their event logs. */
function factsOf(
  client: Client,
  sessions: readonly Examined[],
): Pick<SetUp, 'client' | 'vocabulary' | 'lastRecordedAt'> {
  const own = sessions.filter((session) => session.client === client).map(({value}) => value);
  const builtIn = VOCABULARIES[client];
  return {
    client,
    vocabulary: {...builtIn, tools: [...new Set([...builtIn.tools, ...own.flatMap(({tools}) => tools)])]},
    lastRecordedAt: own.reduce((last, {run, endedAt = 0}) => Math.max(last, run ? endedAt : 0), 0),
  };
}

/** With no session at all, each client's settings that apply everywhere. */
export function setUpsOf(history: History, sessions: readonly Examined[]): Promise<SetUp[]> {
  const groups = Map.groupBy(sessions, ({project, client, configFolder}) =>
    JSON.stringify([project, client, configFolder]),
  );
  const facts = new Map<Client, ReturnType<typeof factsOf>>();
  const read = async (client: Client, own: readonly Examined[]): Promise<SetUp> => {
    const configuration = await history.configuration(own[0]?.project, own[0] ?? {client});
    return {
      ...facts.getOrInsertComputed(client, () => factsOf(client, sessions)),
      configuration,
      sessions: own,
      localRoot: configuration.localRoot,
    };
  };
  return Promise.all(
    sessions.length > 0
      ? [...groups.values()].map((own) => read(formatOf(own[0]!.client).client, own))
      : FORMATS.map(({client}) => read(client, [])),
  );
}
