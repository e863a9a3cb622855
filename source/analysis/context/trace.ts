import {promptTokens} from '../../formats/charge.js';
import {costsOf} from '../../formats/prices/price.js';
import {PART_KINDS} from '../../formats/sent.js';
import {type Usage} from '../../session/usage.js';
import {type Piece} from './pieces.js';
import {rebuildOf, type Difference, type Rebuild} from './rebuilds.js';
import {splitGrowth} from './split.js';
import {type Slot, type Step} from './steps.js';
import {ContextWindow, type Holding} from './window.js';

export const UNLOGGED_START = 'system prompt, tools and memory files (not in this log)';
const KEPT = 'kept through compaction';
const UNNAMED = 'not named in the log';

/** Follows one thread's context, request by request. */
export class ContextTrace {
  readonly window = new ContextWindow();
  readonly rebuilds: Rebuild[] = [];
  /** What a compaction leaves in place, by slot. */
  readonly #standing = new Map<Slot | 'unlogged', Holding[]>();
  #previous: Usage | undefined;
  #keepsAnHour = false;

  /** A request that is not `counted` changes the context and costs nothing. */
  take(step: Step, isCounted = true): void {
    const {usage, followsCompaction} = step;
    const charge = usage.charges[0]!;
    if (followsCompaction) {
      const standing = new Set([...this.#standing.values()].flat());
      this.window.drop((holding) => !standing.has(holding));
    }
    const difference = this.#grow(step, promptTokens(charge));
    if (isCounted) this.window.bill(charge, costsOf(charge, usage.at));
    const previous = isCounted && !followsCompaction ? this.#previous : undefined;
    const rebuild = previous && rebuildOf(previous, usage, difference, this.#keepsAnHour);
    if (rebuild) this.rebuilds.push(rebuild);
    if (charge.cacheWrite > 0) this.#keepsAnHour = Boolean(charge.cacheWriteHour);
    this.#previous = usage;
  }

  /** Drops the definitions that a slot no longer has, and returns the new ones. */
  #refill(slot: Slot, pieces: readonly Piece[], difference: Difference): Piece[] {
    const known = this.#standing.get(slot);
    const texts = new Set(pieces.map(({text}) => text));
    const removed = new Set(known?.filter(({piece}) => !texts.has(piece.text)));
    for (const {piece} of known ?? []) texts.delete(piece.text);
    const added = pieces.filter(({text}) => texts.has(text));
    if (known) difference.added.push(...added);
    // A resume under a newer client logs what the start of the thread did not.
    else for (const holding of this.#standing.get('unlogged') ?? []) removed.add(holding);
    if (removed.size > 0) this.window.drop((holding) => removed.has(holding));
    if (known) difference.removed.push(...[...removed].map(({piece}) => piece));
    this.#standing.set(slot, known?.filter((holding) => !removed.has(holding)) ?? []);
    return added;
  }

  #grow({usage, added, slots = {}, followsCompaction}: Step, size: number): Difference {
    const difference: Difference = {added: [], removed: []};
    const slotOf = new Map<Piece, Slot>();
    for (const [slot, pieces] of Object.entries(slots) as Array<[Slot, Piece[]]>) {
      for (const piece of this.#refill(slot, pieces, difference)) slotOf.set(piece, slot);
    }
    const pieces = slotOf.size > 0 ? [...slotOf.keys(), ...added] : added;
    const isUnloggedStart = !this.#previous && !(slots.system && slots.tools);
    const output = this.#previous?.charges[0]!.output ?? 0;
    const isRewind = added.some(({row}) => row?.kind === 'prompt' && row.isRewind);
    const growth = {
      tokens: size - this.window.tokens,
      output,
      hasUnnamed: isUnloggedStart || Boolean(followsCompaction),
    };
    const shares = splitGrowth(pieces, growth);
    const unnamed = growth.tokens - shares.reduce((a, b) => a + b, 0);
    if (unnamed > 0) {
      const name = isUnloggedStart ? UNLOGGED_START : followsCompaction ? KEPT : UNNAMED;
      const holding = this.window.add({kind: 'other', name, text: '', source: usage.source, at: usage.at}, unnamed);
      if (isUnloggedStart) this.#standing.set('unlogged', [holding]);
    } else if (unnamed < 0 && isRewind) this.window.cut(-unnamed);
    for (const [index, piece] of pieces.entries()) {
      const holding = this.window.add(piece, shares[index]!);
      if (slotOf.has(piece)) this.#standing.get(slotOf.get(piece)!)!.push(holding);
    }
    this.#shrinkTo(size);
    return difference;
  }

  /** Clients drop old thinking and old results without logging which. */
  #shrinkTo(size: number): void {
    for (const kinds of [['reply', 'result'] as const, PART_KINDS]) {
      if (this.window.tokens > size) this.window.shrink(this.window.tokens - size, kinds);
    }
  }
}
