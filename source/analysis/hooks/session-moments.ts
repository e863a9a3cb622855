import {firstIndexWhere, getOrAdd, groupBy, NearestPool} from '../../base/collections.js';
import {firingName, firingValue, isToolEvent} from '../../formats/hooks/hook-events.js';
import {isObserved, type HookRun} from '../../session/hooks/hook-run.js';
import {SAME_RUN_WITHIN_MS} from '../../session/hooks/self-reported.js';
import {scriptName, scriptStem} from '../../session/hooks/script-name.js';
import {rowsOfKind, threadsOf, type Row, type Session} from '../../session/model.js';
import {MomentReader, type Moment} from './moments.js';

type TurnAt = (at: number | undefined) => number;

function turnFinder(session: Session): TurnAt {
  const prompts = rowsOfKind(session.main.rows, 'prompt');
  return (at) => firstIndexWhere(prompts, (prompt) => (prompt.at ?? -Infinity) > (at ?? -Infinity));
}

function momentsOfThreads(session: Session, turnAt: TurnAt): Moment[] {
  const callers = new Map<string, Row>();
  for (const {rows} of threadsOf(session)) {
    for (const row of rowsOfKind(rows, 'tool')) for (const id of row.call.agentIds) callers.set(id, row);
  }
  const turns = new Map<string | undefined, number>();
  const ofSubagents = session.subagents.flatMap((agent) => {
    const caller = callers.get(agent.id);
    const inherited = agent.parentId === undefined ? caller?.turn : turns.get(agent.parentId);
    turns.set(agent.id, inherited ?? turnAt(agent.rows.find(({at}) => at !== undefined)?.at));
    return new MomentReader(agent, turns.get(agent.id)).read(agent.rows, caller);
  });
  return [...new MomentReader().read(session.main.rows), ...ofSubagents];
}

/** Finds the firing of a run that a project logged with no call id: the nearest that lacks that script. */
function nearestFinder(moments: readonly Moment[]): (run: HookRun) => Moment | undefined {
  const byEvent = groupBy(moments, ({event}) => event);
  const pools = new Map<string, NearestPool<Moment>>();
  return ({event, name, command = '', at}) => {
    const stem = scriptStem(command);
    const isCandidate = ({value, runs}: Moment): boolean =>
      (name === event || !isToolEvent(event) || name === firingName(event, value)) &&
      !runs.some((run) => isObserved(run) && scriptStem(scriptName(run.command)) === stem);
    const pool = getOrAdd(
      pools,
      `${name} ${stem}`,
      () => new NearestPool(byEvent.get(event)?.filter(isCandidate) ?? []),
    );
    return pool.take(at, SAME_RUN_WITHIN_MS);
  };
}

/** Every moment at which a hook event fired, oldest first. Each of the session's runs is in exactly one. */
export function momentsOf(session: Session): Moment[] {
  const turnAt = turnFinder(session);
  const moments = momentsOfThreads(session, turnAt);
  const placed = new Set(moments.flatMap(({runs}) => runs));
  const ofCalls = moments.filter(({call}) => call);
  const byId = new Map(ofCalls.map((moment) => [`${moment.event} ${moment.call!.id}`, moment]));
  const byCall = new Map(ofCalls.map((moment) => [moment.call!.id, moment]));
  const agents = new Map(session.subagents.map((agent) => [agent.id, agent]));
  const nearest = nearestFinder(moments);

  const ownMoment = (run: HookRun): Moment => {
    const {event, at, uuid} = run;
    const {call, turn = turnAt(at), agent = agents.get(run.agent ?? '')} = byCall.get(run.firing) ?? {};
    const value = firingValue(run.name) ?? call?.name;
    moments.push({event, value, at, uuid, agent, turn, call, source: run.sources[0], signs: [], runs: []});
    return moments.at(-1)!;
  };
  for (const run of session.hookRuns) {
    if (placed.has(run)) continue;
    const find = (): Moment => (run.isSelfReported ? nearest(run) : undefined) ?? ownMoment(run);
    getOrAdd(byId, `${run.event} ${run.firing}`, find).runs.push(run);
  }
  return moments.sort((a, b) => (a.at ?? 0) - (b.at ?? 0));
}
