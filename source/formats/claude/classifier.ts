import {type JsonObject} from '../../base/files/json.js';
import {type Body} from '../entry.js';
import {type Classifier} from '../format.js';
import {type LogFile} from '../log-file.js';
import {classify} from './classify/record.js';
import {loneAnswer} from './classify/stream.js';
import {sessionNamedBy} from './place.js';
import {agentMetaSchema, type Envelope} from './transcript-schemas.js';

export type ClaudeState = {
  /** The folder and branch last reported. Every record repeats them, and only a change becomes an entry. */
  readonly context?: Body<'context'>;
  /** The session last named, in a file that holds several. */
  readonly session?: string;
  /** The file has a record that was made in its session, and not copied from another. */
  readonly hasBegun?: boolean;
};

export class ClaudeClassifier implements Classifier {
  state: ClaudeState;
  readonly #file: LogFile;

  constructor(file: LogFile, state: ClaudeState = {}) {
    this.#file = file;
    this.state = state;
  }

  classify(record: JsonObject): Body[] {
    const {bodies: classified, envelope} = classify(record);
    if (!envelope) return classified;
    const bodies = this.#withoutEarlyExit(classified, record);
    if (this.#namesAnother(bodies[0])) bodies.shift();
    if (!this.state.context) bodies.unshift(...loneAnswer(record, bodies));
    const session = this.#file.sessionId ? undefined : (sessionNamedBy(record) ?? this.state.session);
    if (session !== this.state.session) this.state = {session, hasBegun: this.state.hasBegun};
    const all = this.#withContext(this.#withAgent(bodies, envelope), envelope);
    if (session) for (const body of all) body.session ??= session;
    return all;
  }

  /** The record that the client writes as it exits also opens a new log, and follows the history that a branch copied. */
  #withoutEarlyExit(bodies: Body[], {type, uuid, forkedFrom}: JsonObject): Body[] {
    if (this.state.hasBegun) return bodies;
    if (uuid && !forkedFrom) this.state = {...this.state, hasBegun: true};
    return type === 'cost-state' ? bodies.filter(({kind}) => kind !== 'exit') : bodies;
  }

  /** Another session's title must not find this one in a search. */
  #namesAnother(body: Body | undefined): boolean {
    const [about, recordedId] = [body?.kind === 'title' && body.about, this.state.context?.recordedId];
    return Boolean(about && recordedId) && about !== recordedId && about !== this.#file.sessionId;
  }

  #withAgent(bodies: Body[], {isSidechain, agentId}: Envelope): Body[] {
    for (const body of isSidechain && !this.#file.agentId ? bodies : []) {
      body.agent ??= agentId ?? undefined;
      if (!body.agent) body.placement = 'inline';
    }
    return bodies;
  }

  #withContext(bodies: Body[], envelope: Envelope): Body[] {
    const {cwd, gitBranch, version, entrypoint, agentName, teamName} = envelope;
    const branch = gitBranch || undefined;
    if (!cwd || (cwd === this.state.context?.cwd && branch === this.state.context.branch)) return bodies;
    const teammate = agentName && teamName ? `${agentName}@${teamName}` : undefined;
    const context: Body<'context'> = {
      kind: 'context',
      cwd,
      branch,
      version: version ?? undefined,
      entrypoint: entrypoint ?? undefined,
      teammate,
      recordedId: envelope.sessionId ?? undefined,
    };
    this.state = {...this.state, context};
    return [{...context}, ...bodies];
  }
}

export function describeAgent(value: JsonObject): Body {
  const meta = agentMetaSchema.parse(value);
  return {
    kind: 'agent',
    type: meta.agentType ?? undefined,
    description: meta.description ?? undefined,
    callId: meta.toolUseId ?? undefined,
    parentId: meta.parentAgentId ?? undefined,
    teammate: meta.name && meta.teamName ? `${meta.name}@${meta.teamName}` : undefined,
  };
}
