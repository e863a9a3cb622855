import {lineKey, sourceOf, type Entry, type NoticeTopic, type Source} from '../../formats/entry.js';
import {type PartKind, type SentPart} from '../../formats/sent.js';
import {type HookRun} from '../../session/hooks/hook-run.js';
import {scriptLabel, scriptName} from '../../session/hooks/script-name.js';
import {type Row, type Session} from '../../session/model.js';

/** One text that was added to a context. */
export type Piece = SentPart & {
  readonly source: Source;
  readonly at?: number;
  /** The row that shows it. For a call's result, the call's. */
  readonly row?: Row;
  readonly run?: HookRun;
};

export const REPLIES = 'replies, calls and thinking';

const NOTICE_PARTS: Partial<Record<NoticeTopic | string, readonly [PartKind, string]>> = {
  command: ['prompt', 'commands and their output'],
  output: ['prompt', 'commands and their output'],
  shell: ['prompt', 'commands and their output'],
  interrupt: ['prompt', 'prompts'],
  replayed: ['prompt', 'history from before the fork'],
  task: ['result', 'background tasks'],
  peer: ['prompt', 'messages from other agents'],
  injected: ['other', 'reminders and environment'],
};

function hookPiece(run: HookRun, text: string, place: Pick<Piece, 'source' | 'at'>, project?: string): Piece {
  const {command, event} = run;
  const name = command === undefined ? `${event} hook` : scriptLabel(scriptName(command, project), command);
  return {kind: 'hook', name, text, run, source: place.source, at: place.at};
}

/** Reads one session's records as pieces. A line that has a `sent` entry is counted by that entry alone. */
export class PieceReader {
  readonly #project: string | undefined;
  readonly #sentLines: ReadonlySet<string>;
  readonly #runsByText = new Map<string, HookRun>();
  readonly #runsByLine = new Map<string, HookRun>();
  #command: string | undefined;

  constructor({project, sent = [], hookRuns}: Session) {
    this.#project = project;
    this.#sentLines = new Set(sent.map(lineKey));
    for (const run of hookRuns) {
      if (!run.context) continue;
      if (run.command !== undefined) this.#runsByText.set(run.context.trim().slice(0, 200), run);
      for (const source of run.sources) this.#runsByLine.set(lineKey(source), run);
    }
  }

  ofSent(entry: Entry<'sent'>): Piece[] {
    const place = {source: sourceOf(entry), at: entry.at};
    return entry.parts.map((part) => {
      if (part.kind !== 'hook') return {...part, ...place};
      const run = this.#runsByText.get(part.text.trim().slice(0, 200)) ?? this.#runsByLine.get(lineKey(entry));
      return run
        ? hookPiece(run, part.text, place, this.#project)
        : {...part, name: `${part.name.split(':')[0]} hook`, ...place};
    });
  }

  /** Rows must come in their thread's order. */
  addRow(row: Row, pieces: Piece[]): void {
    const add = (kind: PartKind, name: string, text = row.text, source = row.source, at = row.at): void =>
      void pieces.push({kind, name, text, source, at, row});
    if (row.kind === 'prompt') {
      this.#command = row.command;
      add('prompt', 'prompts');
    } else if (row.kind === 'reply' || row.kind === 'thinking' || row.kind === 'tool') {
      this.#command = undefined;
      add('reply', REPLIES);
      const result = row.kind === 'tool' ? row.call.result : undefined;
      if (row.kind === 'tool' && result) add('result', row.call.name, result.text, result, result.at);
    } else if (row.kind === 'compaction') add('reply', 'compaction summaries');
    else if (row.kind === 'hook') this.#addRun(row.run, pieces);
    else if (row.kind === 'notice') {
      const skill = row.topic === 'skill' ? row.label : row.label === 'meta' ? this.#command : undefined;
      const [kind, name] = skill ? (['skills', skill] as const) : (NOTICE_PARTS[row.topic] ?? []);
      if (kind && !this.#sentLines.has(lineKey(row.source))) add(kind, name!);
    }
    for (const child of row.children) if (child.kind === 'hook') this.#addRun(child.run, pieces);
  }

  #addRun(run: HookRun, pieces: Piece[]): void {
    // The reason for a block before a call is that call's result, and a blocked prompt is never sent.
    const feedback = run.outcome === 'blocked' && /Stop$|^PostToolUse/.test(run.event) ? run.message : undefined;
    const text = run.context ?? feedback;
    if (!text || run.isPlacedByTime || run.sources.some((source) => this.#sentLines.has(lineKey(source)))) return;
    pieces.push(hookPiece(run, text, {source: run.sources[0], at: run.at}, this.#project));
  }
}
