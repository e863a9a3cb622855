import path from 'node:path';
import {type Landmarks} from '../../analysis/landmarks.js';
import {EntryReader, sessionIdOf} from '../../formats/entry-reader.js';
import {sourceOf, type Entry} from '../../formats/entry.js';
import {type Hit} from '../explorer.js';
import {timeOf, WHOLE_WORD_GRADES, type Candidate} from './candidates.js';
import {composed, fold} from './characters.js';
import {foldedLine, type Plan} from './plan.js';
import {type Scope} from './scope.js';
import {searchableOf} from './searchable.js';
import {Matcher} from './snippet.js';

export type Found = Omit<Hit, 'title'> & {readonly grade: number; readonly isTogether: boolean};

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
  readonly #plan: Plan;
  readonly #scope: Scope;
  readonly #excluded: readonly string[];
  readonly #landmarksOf: (sessionId: string) => Promise<Landmarks | undefined>;
  readonly #matcher: Matcher;
  readonly #seen = new Set<string>();

  constructor(
    plan: Plan,
    scope: Scope,
    excluded: readonly string[],
    landmarksOf: (sessionId: string) => Promise<Landmarks | undefined>,
  ) {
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

  /** A run folder, an event log and a progress record can each repeat a row of the transcript. */
  #isNew(entry: Entry, {sessionId, callId, kind, label, snippet, marks}: Found): boolean {
    const words = `${sessionId} ${kind} ${snippet.slice(0, marks[0]?.[1])}`;
    const isEcho = entry.kind === 'event' && kind === 'prompt' && this.#seen.has(words);
    const row = label === 'title' ? label : (callId ?? entry.uuid ?? `${entry.file} ${entry.line}`);
    const isNew = this.#seen.size !== this.#seen.add(`${sessionId} ${kind} ${row}`).size;
    this.#seen.add(words);
    return isNew && !isEcho;
  }

  async #hit(entry: Entry, {file, stored, grade}: Candidate): Promise<Found | undefined> {
    const searchable = searchableOf(entry);
    const sessionId = sessionIdOf(file, entry.session, stored.sessions[0]);
    if (!searchable || !this.#scope.sessions.has(sessionId)) return undefined;
    const text = composed(searchable.text);
    const match = this.#matcher.match(text, fold(text));
    if (!match || this.#excluded.some((unwanted) => foldedLine(text).includes(unwanted))) return undefined;

    const isSpill = entry.kind === 'spill';
    const needsLandmarks = isSpill || entry.placement === 'inline' || this.#scope.needsAgentTypes;
    const landmarks = needsLandmarks ? await this.#landmarksOf(sessionId) : undefined;
    const spill = isSpill ? landmarks?.spills.find(({name}) => name === path.basename(entry.file)) : undefined;
    const inline =
      entry.placement === 'inline' ? landmarks?.inlineLines.find(([line]) => line === entry.line) : undefined;
    const agentId = entry.agent ?? inline?.[1] ?? spill?.agentId;
    const agentType = landmarks?.agentTypes.find(([id]) => id === agentId)?.[1];
    const at = entry.at ?? timeOf({file, stored});
    if (!this.#scope.accepts({entry: {...entry, at}, agentId, agentType})) return undefined;

    return {
      sessionId,
      project: stored.project,
      agentId,
      kind: searchable.kind,
      label: searchable.label,
      callId: searchable.kind === 'tool' && 'callId' in entry ? entry.callId : spill?.callId,
      uuid: entry.uuid,
      at,
      ...this.#matcher.snippet(text, match.at),
      corrections: this.#plan.needles.flatMap(({typed}, index) =>
        typed && typed !== match.forms[index] ? [[typed, match.forms[index]!] as const] : [],
      ),
      source: {...sourceOf(entry), line: isSpill ? text.slice(0, match.at).split('\n').length : entry.line},
      grade: grade - (grade % WHOLE_WORD_GRADES) + searchable.weight,
      isTogether: match.isTogether,
    };
  }
}
