import {type Position} from '../../base/files/lines.js';
import {type Entry} from '../../formats/entry.js';
import {isToolEvent} from '../../formats/hooks/hook-events.js';
import {composed} from './characters.js';
import {LabelBuilder} from './labels.js';
import {searchableOf, WEIGHTS} from './searchable.js';
import {isFailure, isTypedPrompt, labelTag, TAGS, toolTag} from './tags.js';
import {TermWriter} from './term-writer.js';

/** One document a line. */
export type Documents = {
  readonly terms: Uint8Array;
  /** Each document's weight and the end of its terms, in turn. */
  readonly spans: Int32Array;
  /** Each document's byte offset and line number, in turn. */
  readonly positions: Float64Array;
};

const toolTags = new Map<string, string[]>();

// An MCP tool answers to its whole name, its server and its own name.
const tagsOfTool = (name: string): string[] =>
  toolTags.getOrInsertComputed(name, () => [...new Set([name, ...name.split('__')])].map(toolTag));

function writeTags(writer: TermWriter, entry: Entry, call: Entry<'call'> | undefined): void {
  const tool = entry.kind === 'event' && isToolEvent(entry.event) ? entry.value : call?.name;
  if (tool) for (const tag of tagsOfTool(tool)) writer.addTag(tag);
  if (entry.kind === 'trace') writer.addTag(TAGS.hook);
  if (entry.agent || entry.placement) writer.addTag(TAGS.subagent);
  if (isFailure(entry)) writer.addTag(TAGS.error);
  if (isTypedPrompt(entry)) writer.addTag(TAGS.prompt);
}

/** Turns one file's entries, given in order, into search documents. */
export class DocumentBuilder {
  readonly labels = new LabelBuilder();
  readonly #writer = new TermWriter();
  #spans: number[] = [];
  #positions: number[] = [];
  readonly #calls = new Map<string, Entry<'call'>>();
  /** The texts that are indexed only once. */
  readonly #repeated = new Set<string>();
  #weight: number = WEIGHTS.printed;

  /** The size of the terms that wait to be taken. */
  get bytes(): number {
    return this.#spans.at(-1) ?? 0;
  }

  /** An entry that `isIndexed` already is only noted, for what it tells about later ones. */
  add(entry: Entry, isIndexed: boolean): void {
    if (entry.kind === 'call') this.#calls.set(entry.callId, entry);
    const call = entry.kind === 'call' || entry.kind === 'result' ? this.#calls.get(entry.callId) : undefined;
    const labelled = this.labels.add(entry, call);
    const searchable = this.#isRepeat(entry) || isIndexed ? undefined : searchableOf(entry);
    if (!searchable) return;
    this.#weight = Math.min(this.#weight, searchable.weight);
    this.#writer.addText(composed(searchable.text), call?.action?.kind === 'read' && entry.kind === 'result');
    for (const name of labelled) this.#writer.addTag(labelTag(name));
    writeTags(this.#writer, entry, call);
  }

  endLine({offset, line}: Position): void {
    const end = this.#writer.endDocument();
    if (end > this.bytes) {
      this.#spans.push(this.#weight, end);
      this.#positions.push(offset, line);
    }
    this.#weight = WEIGHTS.printed;
  }

  /** The documents since the last call. */
  take(): Documents {
    const [spans, positions] = [Int32Array.from(this.#spans), Float64Array.from(this.#positions)];
    [this.#spans, this.#positions] = [[], []];
    return {terms: this.#writer.take(), spans, positions};
  }

  /** Titles and the bare names of starting hooks are written again and again; one hit says as much as a thousand. */
  #isRepeat(entry: Entry): boolean {
    if (entry.kind !== 'title' && (entry.kind !== 'trace' || entry.outcome !== 'started')) return false;
    const text = entry.kind === 'title' ? entry.text : `${entry.name ?? entry.event} ${entry.command} ${entry.text}`;
    return this.#repeated.size === this.#repeated.add(text).size;
  }
}
