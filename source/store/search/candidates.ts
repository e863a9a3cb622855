import {firstIndexWhere} from '../../base/collections.js';
import {type Position} from '../../base/files/lines.js';
import {type LogFile} from '../../formats/log-file.js';
import {type Database} from '../database.js';
import {WEIGHT_COUNT} from './term-table.js';

/** A file, or one session's slice of it. `time` is the session's last. */
export type SearchedFile = {readonly sessionId: string; readonly file: LogFile; readonly time: number};

/** A line that has the query's terms. Whether it is a hit is known only once it is read. */
export type Candidate = SearchedFile & {
  /** Lower is better: whole words before prefixes, then by weight. */
  readonly grade: number;
  readonly position: () => Position | undefined;
};

type Span = readonly [first: number, count: number];
type ChunkRow = readonly [first: number, session: string, path: string, time: number];
type Draft = {readonly number: number; readonly grade: number; readonly first: number; readonly where: SearchedFile};

export const WHOLE_WORD_GRADES = WEIGHT_COUNT;

/** Takes one from each list, then a second from each, and so on: no list can crowd out the others. */
export function* inRounds<Item>(
  lists: ReadonlyArray<readonly Item[]>,
  compare: (a: Item, b: Item) => number,
): Generator<Item> {
  for (let round = 0, live = lists; live.length > 0; round++) {
    live = live.filter(({length}) => length > round);
    yield* live.map((list) => list[round]!).sort(compare);
  }
}

// Numbers order the lines of one file only: across files they depend on which thread finished first.
function bestFirst(a: Draft, b: Draft): number {
  const [one, other] = [a.where.file.path, b.where.file.path];
  return (
    a.grade - b.grade || b.where.time - a.where.time || (one === other ? b.number - a.number : one < other ? -1 : 1)
  );
}

/** Turns FTS5 expressions into the lines worth reading, best first. */
export class CandidateFinder {
  readonly #database: Database;
  #spans: {readonly documents: number; readonly list: readonly Span[]} | undefined;

  constructor(database: Database) {
    this.#database = database;
  }

  /** With no expression, every line is a candidate. */
  documents(expression: string | undefined): number[] {
    return expression === undefined
      ? this.#database.list('id', 'terms_docsize')
      : this.#database.list('rowid', 'terms WHERE terms MATCH ?', expression);
  }

  /** `fileOf` gives nothing for a file that is not to be searched. */
  *inOrder(
    documents: readonly number[],
    whole: ReadonlySet<number> | undefined,
    fileOf: (sessionId: string, path: string) => LogFile | undefined,
  ): Generator<Candidate> {
    const groups = this.#byChunk(documents);
    const chunks = this.#database.list<ChunkRow>(
      'json_array(first, session, chunks.path, at)',
      'json_each(?) AS wanted CROSS JOIN chunks ON first = wanted.value JOIN texts USING (session)',
      JSON.stringify([...groups.keys()]),
    );
    const bySession = new Map<string, Draft[]>();
    for (const [first, sessionId, path, time] of chunks) {
      const file = fileOf(sessionId, path);
      if (!file) continue;
      const [drafts, where] = [bySession.getOrInsertComputed(sessionId, () => []), {sessionId, file, time}];
      for (const id of groups.get(first)!) {
        const grade = (id % WEIGHT_COUNT) + (whole?.has(id) === false ? WHOLE_WORD_GRADES : 0);
        drafts.push({number: Math.floor(id / WEIGHT_COUNT), grade, first, where});
      }
    }
    const lists = [...bySession.values()].map((list) => list.sort(bestFirst));
    for (const {number, grade, first, where} of inRounds(lists, bestFirst)) {
      yield {...where, grade, position: () => this.#position(first, number - first)};
    }
  }

  #currentSpans(): readonly Span[] {
    const documents = this.#database.counter('documents');
    if (this.#spans?.documents !== documents) {
      const list = this.#database.list<Span>('json_array(first, count)', 'chunks');
      this.#spans = {documents, list: list.sort((a, b) => a[0] - b[0])};
    }
    return this.#spans.list;
  }

  /** By each chunk's first number. `documents` ascend. */
  #byChunk(documents: readonly number[]): Map<number, number[]> {
    const spans = documents.length > 0 ? this.#currentSpans() : [];
    const groups = new Map<number, number[]>();
    let end = 0;
    let ids: number[] = [];
    for (const id of documents) {
      const number = Math.floor(id / WEIGHT_COUNT);
      if (number >= end) {
        const span = spans[firstIndexWhere(spans, (other) => other[0] + other[1] > number)];
        if (!span || span[0] > number) continue;
        end = span[0] + span[1];
        groups.set(span[0], (ids = []));
      }
      ids.push(id);
    }
    return groups;
  }

  #position(chunk: number, index: number): Position | undefined {
    const sql = 'SELECT substr(positions, 1 + 16 * ?, 16) FROM chunks WHERE first = ?';
    const [offset, line] = new Float64Array(
      this.#database.value<Uint8Array>(sql, index, chunk)?.buffer ?? new ArrayBuffer(0),
    );
    return line === undefined ? undefined : {offset: offset!, line};
  }
}
