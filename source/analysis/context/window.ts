import {sumOf} from '../../base/collections.js';
import {type Charge} from '../../formats/charge.js';
import {type Costs} from '../../formats/prices/price.js';
import {PART_KINDS, type PartKind} from '../../formats/sent.js';
import {type Piece} from './pieces.js';
import {apportion} from './split.js';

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

/** Running sums over the requests so far. Billing by their difference keeps a request's cost independent of its size. */
type Meter = {readonly usdPerToken: number; readonly requests: number};

/** What a model's context holds, oldest first, and what each piece has cost. */
export class ContextWindow {
  /** Every piece that was ever in it. */
  readonly holdings: Holding[] = [];
  /** Tokens of each kind, in the order of `PART_KINDS`. */
  readonly byKind = PART_KINDS.map(() => 0);
  tokens = 0;
  #held: Holding[] = [];
  #meter: Meter = {usdPerToken: 0, requests: 0};

  add(piece: Piece, tokens: number): Holding {
    const holding = {piece, added: tokens, tokens: 0, costUsd: 0, requests: 0, billed: this.#meter};
    this.holdings.push(holding);
    this.#held.push(holding);
    this.#resize(holding, tokens);
    return holding;
  }

  drop(leaves: (holding: Holding) => boolean): void {
    for (const holding of this.#held) if (leaves(holding)) this.#resize(holding, 0);
    this.#held = this.#held.filter(({tokens}) => tokens > 0);
  }

  /** Takes up to `tokens` from the pieces of some kinds, in proportion to their sizes. */
  shrink(tokens: number, kinds: readonly PartKind[]): void {
    const shrinking = this.#held.filter(({piece}) => kinds.includes(piece.kind));
    const sizes = shrinking.map((holding) => holding.tokens);
    const kept = apportion(Math.max(0, sumOf(sizes, Number) - tokens), sizes);
    for (const [index, holding] of shrinking.entries()) this.#resize(holding, kept[index]!);
  }

  /** Takes `tokens` from the end, as a rewind does. */
  cut(tokens: number): void {
    const size = Math.max(0, this.tokens - tokens);
    while (this.tokens > size) {
      const last = this.#held.at(-1)!;
      this.#resize(last, Math.max(0, last.tokens - (this.tokens - size)));
      if (last.tokens === 0) this.#held.pop();
    }
  }

  /** Bills one request. The start of the context was read from the cache, the next part written, and the end neither. */
  bill({input, cacheRead, cacheWrite}: Charge, costs: Costs | undefined): void {
    const readRate = (costs?.cacheRead ?? 0) / (cacheRead || 1);
    const inputExtra = (costs?.input ?? 0) / (input || 1) - readRate;
    const writeExtra = (costs?.cacheWrite ?? 0) / (cacheWrite || 1) - readRate;
    this.#meter = {usdPerToken: this.#meter.usdPerToken + readRate, requests: this.#meter.requests + 1};
    let fromEnd = 0;
    for (let index = this.#held.length - 1; index >= 0 && fromEnd < input + cacheWrite; index--) {
      const holding = this.#held[index]!;
      const uncached = Math.min(holding.tokens, Math.max(0, input - fromEnd));
      const written = Math.min(holding.tokens, input + cacheWrite - fromEnd) - uncached;
      holding.costUsd += uncached * inputExtra + written * writeExtra;
      fromEnd += holding.tokens;
    }
  }

  /** Brings every cost up to date. */
  settle(): void {
    for (const holding of this.#held) this.#resize(holding, holding.tokens);
  }

  #resize(holding: Holding, tokens: number): void {
    if (holding.tokens > 0) {
      holding.costUsd += holding.tokens * (this.#meter.usdPerToken - holding.billed.usdPerToken);
      holding.requests += this.#meter.requests - holding.billed.requests;
    }
    holding.billed = this.#meter;
    this.tokens += tokens - holding.tokens;
    this.byKind[PART_KINDS.indexOf(holding.piece.kind)]! += tokens - holding.tokens;
    holding.tokens = tokens;
  }
}
