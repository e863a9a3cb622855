import {getOrAdd} from '../../base/collections.js';
import {quickHash} from '../../base/quick-hash.js';
import {type Entry} from '../../formats/entry.js';
import {isToolEvent} from '../../formats/hooks/hook-events.js';
import {composed} from './characters.js';
import {isFailure, searchableOf, skillOf, TAGS, toolTag, WEIGHTS} from './searchable.js';
import {TermWriter} from './term-writer.js';

/** What the `model:`, `branch:` and `skill:` filters know of a file. */
export type FileLabels = Record<'model' | 'branch' | 'skill', string[]>;

/** What a later stretch of the file needs from this one. */
export type DocumentState = {
  readonly labels: FileLabels;
  readonly openCalls: Array<[id: string, tool: string]>;
  /** Hashes of the texts that are indexed only once. */
  readonly repeated: number[];
};

/** One document a line. */
export type Documents = {
  readonly terms: Uint8Array;
  /** Each document's weight and the end of its terms, in turn. */
  readonly spans: Int32Array;
  /** Each document's byte offset and line number, in turn. */
  readonly positions: Float64Array;
};

const MOST_OPEN_CALLS = 100;
const writer = new TermWriter();
const toolTags = new Map<string, string[]>();

// An MCP tool answers to its whole name, its server and its own name.
const tagsOfTool = (name: string): string[] =>
  getOrAdd(toolTags, name, () => [...new Set([name, ...name.split('__')])].map(toolTag));

/** Collects the search documents of one stretch of a file. */
export class DocumentBuilder {
  readonly #spans: number[] = [];
  readonly #positions: number[] = [];
  readonly #labels: FileLabels;
  readonly #openCalls: Map<string, string>;
  readonly #repeated: Set<number>;
  #start = 0;

  constructor(state: DocumentState | undefined) {
    this.#labels = state?.labels ?? {model: [], branch: [], skill: []};
    this.#openCalls = new Map(state?.openCalls);
    this.#repeated = new Set(state?.repeated);
    writer.take();
  }

  addLine(entries: readonly Entry[]): void {
    let weight: number = WEIGHTS.printed;
    for (const entry of entries) {
      this.#label('model', entry.kind === 'usage' ? entry.charges[0]?.model : undefined);
      this.#label('branch', entry.kind === 'context' ? entry.branch : undefined);
      const searchable = searchableOf(entry);
      if (!searchable || this.#isRepeat(entry, searchable.text)) continue;
      weight = Math.min(weight, searchable.weight);
      const tool = this.#toolOf(entry);
      writer.addText(composed(searchable.text), tool === 'Read' && entry.kind === 'result');
      this.#tag(entry, tool);
    }
    const end = writer.endDocument();
    if (end === this.#start) return;
    this.#spans.push(weight, end);
    this.#positions.push(entries[0]!.offset, entries[0]!.line);
    this.#start = end;
  }

  get state(): DocumentState {
    return {
      labels: this.#labels,
      openCalls: [...this.#openCalls].slice(-MOST_OPEN_CALLS),
      repeated: [...this.#repeated],
    };
  }

  finish(): Documents {
    return {terms: writer.take(), spans: Int32Array.from(this.#spans), positions: Float64Array.from(this.#positions)};
  }

  /** Titles and the bare names of starting hooks are written again and again; one hit says as much as a thousand. */
  #isRepeat(entry: Entry, text: string): boolean {
    if (entry.kind !== 'title' && (entry.kind !== 'trace' || entry.outcome !== 'started')) return false;
    return this.#repeated.size === this.#repeated.add(quickHash(text)).size;
  }

  #label(name: keyof FileLabels, value: string | undefined): void {
    if (value && !this.#labels[name].includes(value)) this.#labels[name].push(value);
  }

  #toolOf(entry: Entry): string | undefined {
    if (entry.kind === 'event') return isToolEvent(entry.event) ? entry.value : undefined;
    if (entry.kind === 'call') this.#openCalls.set(entry.callId, entry.name);
    if (entry.kind !== 'call' && entry.kind !== 'result') return undefined;
    const name = this.#openCalls.get(entry.callId);
    if (entry.kind === 'result') this.#openCalls.delete(entry.callId);
    return name;
  }

  #tag(entry: Entry, tool: string | undefined): void {
    const skill = skillOf(entry);
    this.#label('skill', skill);
    if (tool) for (const tag of tagsOfTool(tool)) writer.addTag(tag);
    if (skill) writer.addTag(TAGS.skill);
    if (entry.kind === 'trace') writer.addTag(TAGS.hook);
    if (entry.agent || entry.placement) writer.addTag(TAGS.subagent);
    if (isFailure(entry)) writer.addTag(TAGS.error);
  }
}
