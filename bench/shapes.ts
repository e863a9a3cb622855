import {type Random} from './random.js';

export type Shape = {
  readonly sessionBytes: (random: Random) => number;
  readonly logsRequests?: boolean;
  readonly leastTurns: number;
  /** How many calls a turn makes. */
  readonly calls: (random: Random) => number;
  /** How many calls each of a turn's subagents makes. */
  readonly agents: (random: Random, turn: number, bytesLeft: number) => number[];
};

const BYTES_PER_CALL = 9000;
const [AGENT_TURNS, AGENTS_PER_TURN] = [100, 5];

const mixed: Shape = {
  sessionBytes: (random) => random.around(350_000),
  leastTurns: 1,
  calls: (random) => random.around(5),
  agents: (random) => (random.chance(0.12) ? [random.around(12)] : []),
};

export const SHAPES: ReadonlyMap<string, Shape> = new Map<string, Shape>([
  ['mixed', mixed],
  ['requests', {...mixed, logsRequests: true}],
  ['small', {sessionBytes: () => 0, leastTurns: 1, calls: (random) => random.below(2), agents: () => []}],
  ['huge', {...mixed, sessionBytes: () => Infinity, agents: () => []}],
  [
    'subagents',
    {
      sessionBytes: () => Infinity,
      leastTurns: AGENT_TURNS,
      calls: () => 1,
      agents(_, turn, bytesLeft) {
        const left = (AGENT_TURNS - turn) * AGENTS_PER_TURN;
        return left > 0
          ? Array.from({length: AGENTS_PER_TURN}, () => Math.floor(bytesLeft / left / BYTES_PER_CALL))
          : [];
      },
    },
  ],
]);

/** Its rollouts have a generator of their own. */
export const CODEX_SHAPE = 'codex';
