import {firstIndexWhere, NearestPool} from '../../base/collections.js';
import {firingName, firingValue, isToolEvent} from '../../formats/hooks/hook-events.js';
import {isObserved, type HookRun} from '../../session/hooks/hook-run.js';
import {SAME_RUN_WITHIN_MS} from '../../session/hooks/self-reported.js';
import {scriptName, scriptStem} from '../../session/hooks/script-name.js';
import {rowsOfKind, threadsOf, type Row, type Session} from '../../session/model.js';
import {responsesOf} from '../../session/usage.js';
import {type Moment} from './moment.js';
import {MomentReader, type MomentScope} from './moments.js';
import {type Restarts} from './restarts.js';

type TurnAt = (at: number | undefined) => number;

function turnFinder(session: Session): TurnAt {
  const prompts = rowsOfKind(session.main.rows, 'prompt');
  return (at) => firstIndexWhere(prompts, (prompt) => (prompt.at ?? -Infinity) > (at ?? -Infinity));
}

function momentsOfThreads(session: Session, turnAt: TurnAt, restarts: Restarts, scope: MomentScope): Moment[] {
  const callers = new Map<string, Row>();
  for (const {rows} of threadsOf(session)) {
    for (const row of rowsOfKind(rows, 'tool')) for (const id of row.call.agentIds) callers.set(id, row);
  }
  const turns = new Map<string | undefined, number>();
  const ofSubagents = session.subagents.flatMap((agent) => {
    const caller = callers.get(agent.id);
    const inherited = agent.parentId === undefined ? caller?.turn : turns.get(agent.parentId);
    turns.set(agent.id, inherited ?? turnAt(agent.rows.find(({at}) => at !== undefined)?.at));
    return new MomentReader(scope, agent, turns.get(agent.id)).read(agent.rows, {caller});
  });
  return [...new MomentReader(scope).read(session.main.rows, {restarts}), ...ofSubagents];
}

/** A model request has no row. Where an event log has its events, those are the moments. */
function momentsOfRequests(session: Session, turnAt: TurnAt, {events}: MomentScope): Moment[] {
  const unlogged = ['PreModelRequest', 'PostModelRequest'].filter(
    (event) => events.has(event) && !session.events.some((line) => line.event === event),
  );
  return unlogged.flatMap((event) =>
    responsesOf(session.usage).map(({at, source, agent}): Moment => {
      const subagent = session.subagents.find(({id}) => id === agent);
      return {event, at, source, agent: subagent, turn: turnAt(at), signs: ['conversation'], runs: []};
    }),
  );
}

/** Finds the firing of a run that has only a time: the nearest that lacks its script, or any line of its log. */
function nearestFinder(moments: readonly Moment[]): (run: HookRun) => Moment | undefined {
  let byEvent: Map<string, Moment[]> | undefined;
  const pools = new Map<string, NearestPool<Moment>>();
  return ({event, name, command = '', at, isSelfReported}) => {
    byEvent ??= Map.groupBy(moments, (moment) => moment.event);
    // Debug and stream lines are already grouped by firing, so a moment takes one group, whatever its scripts.
    const stem = isSelfReported ? scriptStem(command) : undefined;
    const isCandidate = ({value, runs}: Moment): boolean =>
      (name === event || value === undefined || name === firingName(event, value)) &&
      !runs.some((run) => isObserved(run) && scriptStem(scriptName(run.command)) === stem);
    const pool = pools.getOrInsertComputed(
      `${name} ${stem}`,
      () => new NearestPool(byEvent!.get(event)?.filter(isCandidate) ?? []),
    );
    return pool.take(at, SAME_RUN_WITHIN_MS);
  };
}

/** The moments at which the scope's events fired, and perhaps others, oldest first. Each of the session's runs is in exactly one. */
export function momentsOf(session: Session, restarts: Restarts, scope: MomentScope): Moment[] {
  const turnAt = turnFinder(session);
  const hasFired = ({event, agent, signs, runs}: Moment): boolean =>
    !agent || runs.length > 0 || signs.includes('event') || (scope.rules.firesInAgent?.(event, agent.type) ?? true);
  const moments = [
    ...momentsOfThreads(session, turnAt, restarts, scope),
    ...momentsOfRequests(session, turnAt, scope),
  ].filter(hasFired);
  const placed = new Set(moments.flatMap(({runs}) => runs));
  const unplaced = session.hookRuns.filter((run) => !placed.has(run));
  const firings = new Set(unplaced.map(({firing}) => firing));
  const byFiring = Map.groupBy(
    moments.filter(({call}) => call && firings.has(call.id)),
    ({call}) => call!.id,
  );
  const agents = new Map(session.subagents.map((agent) => [agent.id, agent]));
  const nearest = nearestFinder(moments);

  const ownMoment = (run: HookRun): Moment => {
    const {event, at, uuid} = run;
    const {
      call,
      turn = turnAt(at),
      agent = agents.get(run.agent ?? ''),
    } = byFiring.get(run.firing)?.find((moment) => moment.call) ?? {};
    const value = firingValue(run.name) ?? call?.name;
    moments.push({event, value, at, uuid, agent, turn, call, source: run.sources[0], signs: [], runs: []});
    return moments.at(-1)!;
  };
  for (const run of unplaced) {
    const goesByTime = run.isSelfReported || (run.isPlacedByTime && !isToolEvent(run.event));
    const ofFiring = byFiring.getOrInsertComputed(run.firing, () => []);
    let moment = ofFiring.find(({event}) => event === run.event);
    if (!moment) ofFiring.push((moment = (goesByTime ? nearest(run) : undefined) ?? ownMoment(run)));
    moment.runs.push(run);
  }
  return moments.sort((a, b) => (a.at ?? 0) - (b.at ?? 0));
}
