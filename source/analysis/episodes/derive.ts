import {groupBy, spanOf} from '../../base/collections.js';
import {isoTime} from '../../base/time.js';
import {type Configuration} from '../../formats/configuration.js';
import {callRowsOf, rowsOfKind, type Session} from '../../session/model.js';
import {responsesOf, spendOf} from '../../session/usage.js';
import {firingsOf, type Firing} from '../hooks/hook-uses.js';
import {allRowsOf, isInterrupt, isModelWork, promptedTurns, type PromptedTurn} from '../turns.js';
import {DIRECT} from '../../session/episode-lines.js';
import {SCHEMA_VERSION, type Episode} from './episode.js';
import {type Correction} from './evidence.js';
import {judgeTurns} from './judge-turns.js';
import {eventsOf, pathsOf} from './turn-events.js';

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
  const rows = allRowsOf(turn);
  const files = [...new Set(callRowsOf(rows).flatMap(({call}) => pathsOf(call.action)))].filter(Boolean);
  return {tool_calls: rowsOfKind(rows, 'tool').length, files_touched: files.length, files};
}

function costOf(turn: PromptedTurn): Episode['task_cost'] {
  const usage = responsesOf(turn.usage);
  const {tokens} = spendOf(usage);
  return {
    input_tokens: tokens.input,
    output_tokens: tokens.output,
    cache_read_input_tokens: tokens.cacheRead,
    cache_creation_input_tokens: tokens.cacheWrite,
    iterations: usage.filter(({agent}) => agent === undefined).length,
  };
}

/** What one session can say of its turns. The recommendation and parallel sessions need more, and are left empty. */
export function deriveEpisodes(session: Session, configuration: Configuration): DerivedEpisode[] {
  const firingsByTurn = groupBy(firingsOf(session, configuration), ({turn}) => Math.max(1, turn));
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
