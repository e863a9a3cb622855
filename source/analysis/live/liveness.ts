import {safeLine} from '../../base/text/terminal-text.js';
import {formatOf} from '../../formats/formats.js';
import {type RunningClient} from '../../formats/running.js';
import {type Placed} from '../selection.js';
import {type LastStep} from './last-step.js';
import {type SessionState} from './thread-step.js';

/** What a session that has not ended is doing now. */
export type Liveness = Pick<LastStep, 'activity' | 'subagents' | 'contextTokens'> & {
  readonly state: Exclude<SessionState, 'ended'>;
  /** Read from the log's end, because no running client vouches for it. */
  readonly isInferred: boolean;
  /** The client's words for what it waits for. */
  readonly waitingFor?: string;
  /** When it came into this state. */
  readonly since?: number;
  readonly pid?: number;
  readonly tmuxPane?: string;
};

type Summary = Placed & {readonly lastStep: LastStep};

const MINUTE_MS = 60_000;
/** With no process to check, a session counts as ended after this much silence. */
const SILENCE_MS = 15 * MINUTE_MS;
/** An open call or question explains a longer silence. */
const SILENCE_IN_CALL_MS = 60 * MINUTE_MS;

function stateOf({status}: RunningClient, {state}: LastStep): Liveness['state'] {
  if (status === 'working' || status === 'waiting') return status;
  if (status === 'dialog' && (state === 'working' || state === 'waiting')) return 'waiting';
  // A client that an API error stopped calls itself idle.
  return state === 'failed' ? 'failed' : 'idle';
}

function reported(client: RunningClient, step: LastStep): Liveness {
  const state = stateOf(client, step);
  // The log can lag behind the status: an old error is not what a working client is doing.
  const agrees = state !== 'idle' && (state === 'failed') === (step.state === 'failed');
  const isHere = client.process === 'alive';
  return {
    state,
    isInferred: !isHere,
    activity: agrees ? step.activity : undefined,
    waitingFor: state === 'waiting' && client.waitingFor ? safeLine(client.waitingFor, 40) : undefined,
    since: client.since ?? step.at,
    subagents: step.subagents,
    contextTokens: step.contextTokens,
    pid: isHere ? client.pid : undefined,
    tmuxPane: isHere ? client.tmuxPane : undefined,
  };
}

function inferred({state, at, activity, subagents, contextTokens}: LastStep): Liveness | undefined {
  return state === 'ended' ? undefined : {state, activity, subagents, contextTokens, isInferred: true, since: at};
}

const URGENCY: ReadonlyArray<Liveness['state']> = ['waiting', 'failed', 'working', 'idle'];

const byUrgency = (a: Liveness, b: Liveness): number => URGENCY.indexOf(a.state) - URGENCY.indexOf(b.state);

function livenessOf(
  {client, configFolder, endedAt, lastStep}: Summary,
  clients: readonly RunningClient[],
  now: number,
): Liveness | undefined {
  const fromClient = (running: RunningClient): Liveness | undefined =>
    running.status ? reported(running, lastStep) : inferred(lastStep);
  const alive = clients.filter(({process}) => process === 'alive');
  // One session can be open in two terminals.
  if (alive.length > 0) return alive.flatMap((running) => fromClient(running) ?? []).sort(byUrgency)[0];

  const isOpenCall = lastStep.activity !== undefined && lastStep.state !== 'failed';
  if (endedAt === undefined || Math.abs(now - endedAt) > (isOpenCall ? SILENCE_IN_CALL_MS : SILENCE_MS))
    return undefined;
  const elsewhere = clients.find(({process}) => process === 'elsewhere');
  if (elsewhere) return fromClient(elsewhere);
  const hasGone = clients.length > 0 || formatOf(client).wouldReport?.({version: lastStep.version, configFolder});
  return hasGone ? undefined : inferred(lastStep);
}

/** The sessions that have not ended, by id. */
export function liveSessions(
  sessions: readonly Summary[],
  running: readonly RunningClient[],
  now: number,
): Map<string, Liveness> {
  const clients = Map.groupBy(running, ({sessionId}) => sessionId);
  const live = new Map<string, Liveness>();
  for (const session of sessions) {
    const liveness = livenessOf(session, clients.get(session.id) ?? [], now);
    if (liveness) live.set(session.id, liveness);
  }
  return live;
}

/**
 * The live sessions among these, those that need the user first. The longest wait leads, and working sessions keep
 * the order in which they started, so that they do not change places at every record.
 */
export function mostUrgentFirst<Item extends Placed>(
  sessions: readonly Item[],
  live: ReadonlyMap<string, Liveness>,
): Item[] {
  function rank({id, startedAt = 0}: Item): number {
    const {state, since = 0} = live.get(id)!;
    return state === 'working' ? -startedAt : state === 'idle' ? -since : since;
  }
  return sessions
    .filter(({id}) => live.has(id))
    .sort((a, b) => byUrgency(live.get(a.id)!, live.get(b.id)!) || rank(a) - rank(b));
}

/** The session has stopped, and only the user can make it go on. */
export const needsUser = ({state}: Liveness): boolean => state === 'waiting' || state === 'failed';

const STATE_WORDS: Readonly<Record<Liveness['state'], string>> = {
  waiting: 'needs you',
  failed: 'failed',
  working: 'working',
  idle: 'idle',
};

/** A question mark tells an inferred state from one that the client reported. */
export const stateWord = ({state, isInferred}: Liveness): string => STATE_WORDS[state] + (isInferred ? '?' : '');
