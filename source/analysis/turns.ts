import {firstIndexWhere} from '../base/collections.js';
import {memoised} from '../base/memo.js';
import {type Source} from '../formats/entry.js';
import {runningTimes} from '../session/event-rows.js';
import {agentIdsOf, rowsOfKind, type Row, type Session, type Subagent} from '../session/model.js';
import {type Usage} from '../session/usage.js';

/** All that happened from one prompt of the main thread to the next. */
export type Turn = {
  /** 0 is what came before the first prompt. */
  readonly number: number;
  readonly prompt?: Row<'prompt'>;
  /** The main thread's rows, the prompt first. */
  readonly rows: Row[];
  /** The subagents that it started, at all depths. */
  readonly agents: Subagent[];
  readonly usage: Usage[];
};

export type PromptedTurn = Turn & {readonly prompt: Row<'prompt'>};

export const turnsOf = memoised((session: Session): Turn[] => {
  const prompts = rowsOfKind(session.main.rows, 'prompt');
  const turns = [undefined, ...prompts].map((prompt, number): Turn => ({
    number,
    prompt,
    rows: [],
    agents: [],
    usage: [],
  }));
  for (const row of session.main.rows) turns[row.turn]!.rows.push(row);

  const agents = new Map(session.subagents.map((agent) => [agent.id, agent]));
  const turnOfAgent = new Map<string, Turn>();
  for (const turn of turns) {
    const ids = turn.rows.flatMap(agentIdsOf);
    for (const id of ids) {
      const agent = agents.get(id);
      if (!agent || turnOfAgent.has(id)) continue;
      turnOfAgent.set(id, turn);
      turn.agents.push(agent);
      for (const child of agent.rows.flatMap(agentIdsOf)) ids.push(child);
    }
  }

  const times = runningTimes(prompts);
  // Times tie and go backwards, so the place in the file decides wherever there is only one file.
  const isInOneFile = prompts.every(({source}) => source.file === prompts[0]!.source.file);
  const promptsBefore = (source: Source, at = -Infinity): number =>
    isInOneFile && source.file === prompts[0]?.source.file
      ? firstIndexWhere(prompts, (prompt) => prompt.source.offset > source.offset)
      : firstIndexWhere(times, (time) => time > at);
  for (const usage of session.usage) {
    const {agent, source, at} = usage;
    (agent === undefined ? turns[promptsBefore(source, at)] : turnOfAgent.get(agent))?.usage.push(usage);
  }
  return turns;
});

export const promptedTurns = (session: Session): PromptedTurn[] => turnsOf(session).slice(1) as PromptedTurn[];

/** The turn's own rows, then its subagents'. */
export const allRowsOf = ({rows, agents}: Turn): Row[] => rows.concat(agents.flatMap((agent) => agent.rows));

export const isInterrupt = (row: Row): boolean => row.kind === 'notice' && row.topic === 'interrupt';

export const isModelWork = ({kind}: Row): boolean => kind === 'reply' || kind === 'tool' || kind === 'thinking';
