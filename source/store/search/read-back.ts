import path from 'node:path';
import {type Landmarks} from '../../analysis/landmarks.js';
import {EntryReader} from '../../formats/entry-reader.js';
import {sourceOf, type Entry} from '../../formats/entry.js';
import {type Hit} from '../explorer.js';
import {WHOLE_WORD_GRADES, type Candidate} from './candidates.js';
import {composed, fold} from './characters.js';
import {foldedLine, type QueryPlan} from './plan.js';
import {type Scope} from './scope.js';
import {searchableOf} from './searchable.js';
import {Matcher} from './snippet.js';

export type Found = Omit<Hit, 'title' | 'project'> & {readonly grade: number; readonly isTogether: boolean};

function entriesAt({file, position}: Candidate): Entry[] {
  const from = position();
  try {
    const [entries = []] = from ? new EntryReader(file, {from: {position: from}}).read() : [];
    return entries;
  } catch {
    // The file went after it was indexed.
    return [];
  }
}

/** Reads candidates' lines from the logs and keeps those that are hits, each once. */
export class HitReader {
  readonly #plan: QueryPlan;
  readonly #scope: Scope;
  readonly #excluded: readonly string[];
  readonly #landmarksOf: (sessionId: string) => Promise<Landmarks | null | undefined>;
  readonly #masksSecrets: boolean;
  readonly #matcher: Matcher;
  readonly #seen = new Set<string>();

  constructor(
    plan: QueryPlan,
    scope: Scope,
    excluded: readonly string[],
    landmarksOf: (sessionId: string) => Promise<Landmarks | null | undefined>,
    masksSecrets: boolean,
  ) {
    this.#masksSecrets = masksSecrets;
    this.#plan = plan;
    this.#scope = scope;
    this.#excluded = excluded;
    this.#landmarksOf = landmarksOf;
    this.#matcher = new Matcher(plan.needles);
  }

  async read(candidate: Candidate): Promise<Found | undefined> {
    for (const entry of entriesAt(candidate)) {
      const found = await this.#hit(entry, candidate);
      if (found && this.#isNew(entry, found)) return found;
    }
    return undefined;
  }

  /** Secrets are masked before the snippet is cut, which could part a value from its name. */
  async #snippet(text: string, at: number): Promise<Pick<Hit, 'snippet' | 'marks'> | undefined> {
    if (!this.#masksSecrets) return this.#matcher.snippet(text, at);
    const {text: masked} = await (await import('../../analysis/secrets/masker.js')).maskSecrets(text);
    const match = this.#matcher.match(masked, fold(masked));
    return match && this.#matcher.snippet(masked, match.at);
  }

  /** A run folder, an event log and a progress record can each repeat a row of the transcript. */
  #isNew(entry: Entry, {sessionId, callId, kind, label, snippet, marks}: Found): boolean {
    const isPromptEvent = entry.kind === 'event' && entry.event === 'UserPromptSubmit';
    const words = `${sessionId} ${isPromptEvent ? 'prompt' : kind} ${snippet.slice(0, marks[0]?.[1])}`;
    const isRepeat = isPromptEvent && this.#seen.has(words);
    // A later line of an episode file replaces an earlier one with the same start.
    const place = entry.kind === 'episode' ? entry.at : `${entry.file} ${entry.line}`;
    const row = label === 'title' ? label : (callId ?? entry.uuid ?? place);
    const isNew = this.#seen.size !== this.#seen.add(`${sessionId} ${kind} ${row}`).size;
    this.#seen.add(words);
    return isNew && !isRepeat;
  }

  async #hit(entry: Entry, {sessionId, time, grade}: Candidate): Promise<Found | undefined> {
    const searchable = searchableOf(entry);
    if (!searchable) return undefined;
    const text = composed(searchable.text);
    const match = this.#matcher.match(text, fold(text));
    if (!match || this.#excluded.some((unwanted) => foldedLine(text).includes(unwanted))) return undefined;

    const isSpill = entry.kind === 'spill';
    const isPromptEvent = entry.kind === 'event' && searchable.kind === 'prompt';
    const needsLandmarks = isSpill || isPromptEvent || entry.placement === 'inline' || this.#scope.needsAgentTypes;
    const landmarks = needsLandmarks ? await this.#landmarksOf(sessionId) : undefined;
    const spill = isSpill ? landmarks?.spills.find(({name}) => name === path.basename(entry.file)) : undefined;
    const inline =
      entry.placement === 'inline' ? landmarks?.inlineLines.find(([line]) => line === entry.line) : undefined;
    const agentId = entry.agent ?? inline?.[1] ?? spill?.agentId;
    const agentType = landmarks?.agentTypes.find(([id]) => id === agentId)?.[1];
    const at = entry.at ?? time;
    // The event also fires for what other agents send, and only the transcript tells who spoke.
    const isEcho = isPromptEvent && Boolean(entry.isNotice || landmarks?.hasTranscript);
    const accepted = this.#scope.accept(sessionId, {entry: {...entry, at}, agentId, agentType, isEcho});
    if (!accepted) return undefined;

    // A call's text opens with its tool's name, which is the hit's label already.
    const nameLength = entry.kind === 'call' && entry.text ? entry.name.length + 1 : 0;
    const skipped = match.forms.length === 0 || match.at >= nameLength ? nameLength : 0;
    const snippet = await this.#snippet(accepted.shown ?? text.slice(skipped), Math.max(0, match.at - skipped));
    if (!snippet) return undefined;
    return {
      sessionId,
      agentId,
      kind: isEcho ? 'event' : searchable.kind,
      label: isEcho ? 'UserPromptSubmit' : searchable.label,
      callId: searchable.kind === 'tool' && 'callId' in entry ? entry.callId : spill?.callId,
      uuid: entry.uuid,
      at,
      ...snippet,
      corrections: this.#plan.needles.flatMap(({typed}, index) =>
        typed && typed !== match.forms[index] ? [[typed, match.forms[index]!] as const] : [],
      ),
      source: {...sourceOf(entry), line: isSpill ? text.slice(0, match.at).split('\n').length : entry.line},
      grade: grade - (grade % WHOLE_WORD_GRADES) + searchable.weight,
      isTogether: match.isTogether,
    };
  }
}
