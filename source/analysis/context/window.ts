import {type Charge} from '../../formats/charge.js';
import {type Costs} from '../../formats/prices/price.js';
import {PART_KINDS, type PartKind} from '../../formats/sent.js';
import {type Piece} from './pieces.js';

/** A piece's stay in a context. */
export type Holding = {
  readonly piece: Piece;
  /** Its size when it was added. */
  readonly added: number;
  /** Its size now; 0 once it has left. */
  tokens: number;
  costUsd: number;
  /** The counted requests that carried it. */
  requests: number;
  /** The window's meter when this was last billed. */
  billed: Meter;
};

/** Running sums over the requests so far. A piece is billed by their difference, so a request need not visit it. */
type Meter = {readonly usdPerToken: number; readonly requests: number};

/** The pieces of one kind, oldest first. Those before `next` have left. */
type Queue = {readonly holdings: Holding[]; next: number};

const KIND_INDEX = Object.fromEntries(PART_KINDS.map((kind, index) => [kind, index])) as Record<PartKind, number>;

/** Clients clear old results and old replies without logging which. The rest goes only when those are not enough. */
const LEAVING_ORDER: readonly PartKind[] = [
  'result',
  'reply',
  'prompt',
  'other',
  'hook',
  'skills',
  'mcp',
  'instructions',
  'tools',
  'system',
];

/** What a model's context holds, oldest first, and what each piece has cost. */
export class ContextWindow {
  /** Every piece that was ever in it. */
  readonly holdings: Holding[] = [];
  /** Tokens of each kind, in the order of `PART_KINDS`. */
  readonly byKind = PART_KINDS.map(() => 0);
  tokens = 0;
  #held: Holding[] = [];
  /** How many of those held have left, and wait to be swept out. */
  #gone = 0;
  readonly #queues = PART_KINDS.map((): Queue => ({holdings: [], next: 0}));
  #meter: Meter = {usdPerToken: 0, requests: 0};

  add(piece: Piece, tokens: number): Holding {
    const holding = {piece, added: tokens, tokens: 0, costUsd: 0, requests: 0, billed: this.#meter};
    if (tokens === 0) return holding;
    this.holdings.push(holding);
    this.#held.push(holding);
    this.#queues[KIND_INDEX[piece.kind]]!.holdings.push(holding);
    this.resize(holding, tokens);
    return holding;
  }

  resize(holding: Holding, tokens: number): void {
    if (holding.tokens > 0) {
      holding.costUsd += holding.tokens * (this.#meter.usdPerToken - holding.billed.usdPerToken);
      holding.requests += this.#meter.requests - holding.billed.requests;
      if (tokens === 0) this.#gone++;
    }
    holding.billed = this.#meter;
    this.tokens += tokens - holding.tokens;
    this.byKind[KIND_INDEX[holding.piece.kind]]! += tokens - holding.tokens;
    holding.tokens = tokens;
  }

  keepOnly(kept: ReadonlySet<Holding>): void {
    for (const holding of this.#held) if (!kept.has(holding)) this.resize(holding, 0);
  }

  /** Takes tokens from the oldest pieces until `size` are left. */
  shrinkTo(size: number): void {
    for (const kind of this.tokens > size ? LEAVING_ORDER : []) {
      const queue = this.#queues[KIND_INDEX[kind]]!;
      while (this.tokens > size && queue.next < queue.holdings.length) {
        if (this.#trim(queue.holdings[queue.next]!, size)) queue.next++;
      }
    }
  }

  /** Takes tokens from the newest pieces until `size` are left, as a rewind does. */
  rewindTo(size: number): void {
    while (this.tokens > Math.max(0, size)) {
      if (!this.#trim(this.#held.at(-1)!, size)) return;
      this.#held.pop();
      this.#gone--;
    }
  }

  /** Bills one request. The start of the context was read from the cache, the next part written, and the end neither. */
  bill({input, cacheRead, cacheWrite}: Charge, costs: Costs | undefined): void {
    if (this.#gone * 2 > this.#held.length) [this.#held, this.#gone] = [this.#held.filter(({tokens}) => tokens > 0), 0];
    const inputRate = (costs?.input ?? 0) / (input || 1);
    const writeRate = cacheWrite > 0 ? (costs?.cacheWrite ?? 0) / cacheWrite : inputRate;
    // The meter charges every piece the rate of the first tokens. The loop corrects the pieces that paid another.
    const baseRate = cacheRead > 0 ? (costs?.cacheRead ?? 0) / cacheRead : writeRate;
    const tail = cacheRead > 0 ? input + cacheWrite : cacheWrite > 0 ? input : 0;
    this.#meter = {usdPerToken: this.#meter.usdPerToken + baseRate, requests: this.#meter.requests + 1};
    let fromEnd = 0;
    for (let index = this.#held.length - 1; index >= 0 && fromEnd < tail; index--) {
      const holding = this.#held[index]!;
      const uncached = Math.min(holding.tokens, Math.max(0, input - fromEnd));
      const written = Math.min(holding.tokens, tail - fromEnd) - uncached;
      holding.costUsd += uncached * (inputRate - baseRate) + written * (writeRate - baseRate);
      fromEnd += holding.tokens;
    }
  }

  /** Brings every cost up to date. */
  settle(): void {
    for (const holding of this.#held) this.resize(holding, holding.tokens);
  }

  /** Whether the piece has left altogether. */
  #trim(holding: Holding, size: number): boolean {
    this.resize(holding, Math.max(0, holding.tokens - (this.tokens - size)));
    return holding.tokens === 0;
  }
}
