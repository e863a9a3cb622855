import {sumOf} from '../base/collections.js';
import {type LogFile} from '../formats/discover.js';
import {type Entry} from '../formats/entry.js';
import {entriesBySession} from '../session/load-sessions.js';
import {outlineOf} from '../session/outline.js';
import {tokenTotal} from '../session/usage.js';
import {packOutline} from './outline-codec.js';

/** `isTail` marks a cut last line, which the next update replaces. */
export type PackedOutline = {readonly session: string; readonly isTail: boolean; readonly bytes: Uint8Array};

/** Collects the outline of one stretch of a file, leaving out what cannot change any figure. */
export class OutlineBuilder {
  readonly #entries: Entry[] = [];
  #lastUsage: Entry<'usage'> | undefined;

  addLine(entries: readonly Entry[]): void {
    for (const entry of entries) {
      const outline = this.#isRepeatedUsage(entry) ? undefined : outlineOf(entry);
      if (outline) this.#entries.push(outline);
    }
  }

  finish(file: LogFile, owner: string | undefined, tail: Entry | undefined): PackedOutline[] {
    const all = tail ? [...this.#entries, tail] : this.#entries;
    return [...entriesBySession(file, all, owner)].flatMap(([session, entries]) => {
      const cut = entries.at(-1) === tail ? entries.splice(-1) : [];
      const parts = [entries, cut].filter(({length}) => length > 0);
      return parts.map((part) => ({session, isTail: part === cut, bytes: packOutline(part)}));
    });
  }

  /** Each block of a response repeats its usage. */
  #isRepeatedUsage(entry: Entry): boolean {
    if (entry.kind !== 'usage') return false;
    const last = this.#lastUsage;
    const isSameMessage = entry.messageId !== '' && last?.messageId === entry.messageId;
    if (isSameMessage && sumOf(entry.charges, tokenTotal) <= sumOf(last.charges, tokenTotal)) return true;
    this.#lastUsage = entry;
    return false;
  }
}
