import {sumOf} from '../../base/collections.js';
import {promptTokens} from '../../formats/charge.js';
import {costsOf} from '../../formats/prices/price.js';
import {type Row} from '../../session/model.js';
import {type Usage} from '../../session/usage.js';
import {REPLIES, type Piece} from './pieces.js';
import {rebuildOf, type Difference, type Rebuild} from './rebuilds.js';
import {estimateOf, splitGrowth} from './split.js';
import {type Slot, type Step} from './steps.js';
import {ContextWindow, type Holding} from './window.js';

const SLOTS: readonly Slot[] = ['system', 'tools'];
const NO_DIFFERENCE: Difference = {added: [], removed: []};

const UNLOGGED_START = 'system prompt, tools and memory files (not in this log)';
const UNLOGGED_TOOLS = 'tool definitions (not in this log)';
const KEPT = 'kept through compaction';
const UNNAMED = 'not named in the log';

/** Follows one thread's context, request by request. */
export class ContextTrace {
  readonly window = new ContextWindow();
  readonly rebuilds: Rebuild[] = [];
  /** What a compaction leaves in place, by slot. */
  readonly #standing = new Map<Slot | 'unlogged', Holding[]>();
  /** The replies since the last prompt. */
  readonly #replies: Holding[] = [];
  #previous: Usage | undefined;
  #keepsAnHour = false;

  /** A request that is not `counted` changes the context and costs nothing. */
  take(step: Step, isCounted = true): void {
    const {usage, followsCompaction} = step;
    const charge = usage.charges[0]!;
    if (followsCompaction) this.window.keepOnly(new Set([...this.#standing.values()].flat()));
    const difference = this.#grow(step, promptTokens(charge));
    if (isCounted) this.window.bill(charge, costsOf(charge, usage.at));
    const previous = isCounted && !followsCompaction ? this.#previous : undefined;
    const rebuild =
      previous && rebuildOf(usage, {previous, difference, added: step.added, keepsAnHour: this.#keepsAnHour});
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
    for (const holding of removed) this.window.resize(holding, 0);
    if (known) difference.removed.push(...[...removed].map(({piece}) => piece));
    this.#standing.set(slot, known?.filter((holding) => !removed.has(holding)) ?? []);
    return added;
  }

  /** Older models do not get their thinking back once a turn is over. */
  #dropThinking(size: number): void {
    for (const holding of this.#replies.splice(0)) {
      const hidden = Math.floor(
        holding.tokens - (holding.piece.row?.kind === 'thinking' ? 0 : estimateOf(holding.piece)),
      );
      const excess = Math.min(hidden, this.window.tokens - size);
      if (excess > 0) this.window.resize(holding, holding.tokens - excess);
    }
  }

  #grow({usage, added, slots, followsCompaction = false}: Step, size: number): Difference {
    const {window} = this;
    const difference: Difference = slots ? {added: [], removed: []} : NO_DIFFERENCE;
    const defined = slots
      ? SLOTS.flatMap((slot) =>
          slots[slot] ? this.#refill(slot, slots[slot], difference).map((piece) => ({slot, piece})) : [],
        )
      : [];
    const pieces = defined.length > 0 ? [...defined.map(({piece}) => piece), ...added] : added;
    const isUnloggedStart = !this.#previous && !(slots?.system && slots.tools);
    const prompt = added.findLast(({row}) => row?.kind === 'prompt')?.row as Row<'prompt'> | undefined;
    const output = this.#previous?.charges[0]!.output ?? 0;
    const shares = splitGrowth(pieces, {
      before: window.tokens,
      size,
      output,
      hasUnnamed: isUnloggedStart || followsCompaction,
    });
    const named = sumOf(shares, Number);
    if (prompt?.isRewind) window.rewindTo(size - named);
    if (window.tokens + named < size) {
      const name = isUnloggedStart
        ? slots?.system
          ? UNLOGGED_TOOLS
          : UNLOGGED_START
        : followsCompaction
          ? KEPT
          : UNNAMED;
      const holding = window.add(
        {kind: 'other', name, text: '', source: usage.source, at: usage.at},
        size - named - window.tokens,
      );
      if (isUnloggedStart) this.#standing.set('unlogged', [holding]);
    }
    for (let index = 0; index < pieces.length; index++) {
      const holding = window.add(pieces[index]!, shares[index]!);
      if (index < defined.length) this.#standing.get(defined[index]!.slot)!.push(holding);
      else if (holding.piece.name === REPLIES) this.#replies.push(holding);
    }
    if (prompt) this.#dropThinking(size);
    window.shrinkTo(size);
    return difference;
  }
}
