import {spanOf, sumOf} from '../../base/collections.js';
import {isoTime} from '../../base/time.js';
import {type Tokens} from '../../formats/charge.js';
import {type Configuration} from '../../formats/configuration.js';
import {type Session} from '../../session/model.js';
import {responsesOf} from '../../session/usage.js';
import {firingsOf, type Firing} from '../hooks/hook-uses.js';
import {isInterrupt, isModelWork, promptedTurns, type PromptedTurn} from '../turns.js';
import {DIRECT} from '../../session/episode-lines.js';
import {SCHEMA_VERSION, type Episode} from './episode.js';
import {type Correction} from './evidence.js';
import {judgeTurns} from './judge-turns.js';
import {eventsOf, pathsOf} from './turn-events.js';
import {callsOf} from './turn-work.js';

export type DerivedEpisode = {
  readonly turn: PromptedTurn;
  readonly firings: readonly Firing[];
  readonly episode: Episode;
  readonly correction?: Correction;
};

/** The last work, rather than the last row: a command or a recap can follow hours later. */
function endOf({prompt, rows}: PromptedTurn): number | undefined {
  const work = rows.filter((row) => isModelWork(row) || isInterrupt(row));
  const times = work.map((row) => (row.kind === 'tool' ? (row.call.result?.at ?? row.at) : row.at));
  return spanOf([prompt.at, ...times]).endedAt;
}

function sizeOf(turn: PromptedTurn): Episode['task_size'] {
  const calls = callsOf(turn);
  const files = [...new Set(calls.flatMap(({action}) => pathsOf(action)))].filter(Boolean);
  // A script counts as one call, whatever it runs.
  return {tool_calls: calls.length - sumOf(calls, ({inner}) => inner?.length ?? 0), files_touched: files.length, files};
}

function costOf(turn: PromptedTurn): Episode['task_cost'] {
  const usage = responsesOf(turn.usage);
  const total = (count: keyof Tokens): number => sumOf(usage, ({charges}) => sumOf(charges, (charge) => charge[count]));
  return {
    input_tokens: total('input'),
    output_tokens: total('output'),
    cache_read_input_tokens: total('cacheRead'),
    cache_creation_input_tokens: total('cacheWrite'),
    iterations: usage.filter(({agent}) => agent === undefined).length,
  };
}

/** What one session can say of its turns. The recommendation and parallel sessions need more, and are left empty. */
export function deriveEpisodes(session: Session, configuration: Configuration): DerivedEpisode[] {
  const firingsByTurn = Map.groupBy(firingsOf(session, configuration), ({turn}) => Math.max(1, turn));
  const compactedIn = session.main.rows.find(({kind}) => kind === 'compaction')?.turn ?? Infinity;
  const turns = promptedTurns(session);
  const judgements = judgeTurns(turns);
  return turns.map((turn, index) => {
    const {taskClass, signal, correction} = judgements[index]!;
    const {at, turn: number} = turn.prompt;
    const firings = firingsByTurn.get(number) ?? [];
    const events = eventsOf(turn, firings, turns[index + 1]);
    const answer = responsesOf(turn.usage).find(
      ({agent, charges}) => agent === undefined && charges[0]?.model !== '<synthetic>',
    );
    const episode: Episode = {
      schema_version: SCHEMA_VERSION,
      task_id: session.id,
      timestamps: {started_at: isoTime(at), ended_at: isoTime(endOf(turn))},
      outcome: 'unknown',
      prompt_signal: signal,
      primary_rationale: {
        step: 1,
        node_chosen: events.find((event) => event.kind === 'skill_invoked')?.skill ?? DIRECT,
        task_classification: taskClass,
        recommended_node: null,
      },
      environment: {
        model: answer?.charges[0]?.model ?? null,
        post_compaction: compactedIn < number,
        session_turn: number,
        parallel_session: false,
      },
      task_size: sizeOf(turn),
      task_cost: costOf(turn),
      events,
    };
    return {turn, firings, episode, correction};
  });
}
