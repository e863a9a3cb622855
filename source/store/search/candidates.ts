import {firstIndexWhere, getOrAdd} from '../../base/collections.js';
import {type Position} from '../../base/files/lines.js';
import {type LogFile} from '../../formats/discover.js';
import {type Database} from '../database.js';
import {type StoredFile} from '../file-table.js';
import {WEIGHT_COUNT} from './term-table.js';

export type SearchedFile = {readonly file: LogFile; readonly stored: StoredFile};
type Stretch = readonly [first: number, count: number, file: number];
type Draft = {
  readonly number: number;
  readonly grade: number;
  readonly stretch: Stretch;
  readonly time: number;
  readonly path: string;
};

/** A line that has the query's terms. Whether it is a hit is known only once it is read. */
export type Candidate = SearchedFile & {
  /** Lower is better: whole words before prefixes, then by weight. */
  readonly grade: number;
  readonly position: () => Position | undefined;
};

export const timeOf = ({file, stored}: SearchedFile): number => stored.lastAt ?? stored.endedAt ?? file.modifiedAt;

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
const bestFirst = (a: Draft, b: Draft): number =>
  a.grade - b.grade || b.time - a.time || (a.path === b.path ? b.number - a.number : a.path < b.path ? -1 : 1);

/** Turns FTS5 expressions into the lines worth reading, best first. */
export class CandidateFinder {
  readonly #database: Database;
  readonly #stretches: readonly Stretch[];

  constructor(database: Database) {
    this.#database = database;
    this.#stretches = database.list<Stretch>('json_array(first, count, file)', 'stretches').sort((a, b) => a[0] - b[0]);
  }

  /** With no expression, every line is a candidate. */
  documents(expression: string | undefined): number[] {
    return expression === undefined
      ? this.#database.list('id', 'terms_docsize')
      : this.#database.list('rowid', 'terms WHERE terms MATCH ?', expression);
  }

  *inOrder(
    documents: readonly number[],
    whole: ReadonlySet<number> | undefined,
    filesAmong: (ids: readonly number[]) => ReadonlyMap<number, SearchedFile>,
  ): Generator<Candidate> {
    const groups = this.#byStretch(documents);
    const files = filesAmong([...groups.keys()].map(([, , file]) => file));
    const bySession = new Map<string | undefined, Draft[]>();
    for (const [stretch, ids] of groups) {
      const found = files.get(stretch[2]);
      if (!found) continue;
      const drafts = getOrAdd(bySession, found.file.sessionId ?? found.stored.sessions[0], () => []);
      const time = timeOf(found);
      for (const id of ids) {
        const grade = (id % WEIGHT_COUNT) + (whole?.has(id) === false ? WHOLE_WORD_GRADES : 0);
        drafts.push({number: Math.floor(id / WEIGHT_COUNT), grade, stretch, time, path: found.file.path});
      }
    }
    const lists = [...bySession.values()].map((list) => list.sort(bestFirst));
    for (const draft of inRounds(lists, bestFirst)) {
      const [first, , file] = draft.stretch;
      const position = (): Position | undefined => this.#position(first, draft.number - first);
      yield {...files.get(file)!, grade: draft.grade, position};
    }
  }

  /** `documents` ascend. */
  #byStretch(documents: readonly number[]): Map<Stretch, number[]> {
    const groups = new Map<Stretch, number[]>();
    let end = 0;
    let ids: number[] = [];
    for (const id of documents) {
      const number = Math.floor(id / WEIGHT_COUNT);
      if (number >= end) {
        const stretch = this.#stretches[firstIndexWhere(this.#stretches, ([first, count]) => first + count > number)];
        if (!stretch || stretch[0] > number) continue;
        end = stretch[0] + stretch[1];
        groups.set(stretch, (ids = []));
      }
      ids.push(id);
    }
    return groups;
  }

  #position(stretch: number, index: number): Position | undefined {
    const sql = 'SELECT substr(positions, 1 + 16 * ?, 16) FROM stretches WHERE first = ?';
    const [offset, line] = new Float64Array(this.#database.blobs(sql, index, stretch)[0]?.buffer ?? new ArrayBuffer(0));
    return line === undefined ? undefined : {offset: offset!, line};
  }
}
