import {sumOf} from '../base/collections.js';
import {tokenTotal, type Charge} from '../formats/charge.js';
import {sourceOf, type Entry, type Source} from '../formats/entry.js';

/** A running total that the client wrote. */
export type ClientTotal = {
  readonly charges: readonly Charge[];
  /** When the count began. Resumes and forks carry it on. */
  readonly since?: number;
  readonly runningMs?: number;
  /** The time of the last response or compaction before it, since the record has none of its own. */
  readonly at?: number;
  /** The moment of the main thread's next response. The total holds nothing from then on. */
  readonly until?: number;
  /** The time of the last response that a branch copied. A branch counts from zero, even under its parent's `since`. */
  readonly branchedAt?: number;
  /** For a log's first total, the one that opened the log: a fork's inheritance, and perhaps the first requests. */
  readonly opening?: Pick<ClientTotal, 'charges' | 'runningMs'>;
  /** The log begins with responses that were copied from another session. */
  readonly isForked?: boolean;
  readonly source: Source;
};

type Draft = {-readonly [Key in keyof ClientTotal]: ClientTotal[Key]};

/** Older stream captures have no times, and are ordered by place in the file. */
export const momentOf = (at: number | undefined, {offset}: Source): number => at ?? offset;

export const sizeOfTotal = ({charges}: Pick<ClientTotal, 'charges'>): number => sumOf(charges, tokenTotal);

const TOKEN_KINDS = ['input', 'output', 'cacheRead', 'cacheWrite'] as const;

/** Whether `charges` has at least as many tokens of each kind as `others`. */
export const covers = (charges: readonly Charge[], others: readonly Charge[]): boolean =>
  TOKEN_KINDS.every((kind) => sumOf(charges, (charge) => charge[kind]) >= sumOf(others, (charge) => charge[kind]));

/** A skimmed read leaves out the records of a response that only repeat its counts, so no answer may depend on them. */
const repeats = (entry: Entry<'usage'>, last: Entry<'usage'> | undefined): boolean =>
  entry.messageId === last?.messageId && sizeOfTotal(entry) === sizeOfTotal(last);

type FileState = Pick<Draft, 'at' | 'branchedAt' | 'isForked'> & {
  last?: Entry<'usage'>;
  opening?: Draft;
  open: Draft[];
};

const endOf = ({until}: ClientTotal): number => until ?? Number.MAX_VALUE;

/** A session's totals, oldest first. One that stands in a transcript, its copy and a stream capture is given once. */
export function clientTotals(entries: readonly Entry[]): ClientTotal[] {
  if (!entries.some(({kind}) => kind === 'total')) return [];
  const files = new Map<string, FileState>();
  const totals = new Set<Draft>();
  for (const entry of entries) {
    const {kind, agent, at} = entry;
    const isRequest = kind === 'usage' || (kind === 'compaction' && !entry.isSummary);
    if (agent !== undefined || (kind !== 'total' && !isRequest)) continue;
    const file = files.getOrInsertComputed(entry.file, (): FileState => ({open: []}));
    if (kind === 'usage' && entry.isBranched) file.branchedAt = Math.max(file.branchedAt ?? 0, at ?? 0);
    if (kind === 'usage') file.isForked ||= entry.copiedFrom !== undefined;
    if (kind === 'total') {
      const {opening} = file;
      const total = {
        charges: entry.charges,
        since: entry.since,
        runningMs: entry.runningMs,
        at: file.at,
        branchedAt: file.branchedAt,
        isForked: file.isForked,
        opening:
          opening && opening.since === entry.since
            ? {charges: opening.charges, runningMs: opening.runningMs}
            : undefined,
        source: sourceOf(entry),
      };
      file.opening = undefined;
      totals.add(total);
      file.open.push(total);
    } else if ((at === undefined || at >= (file.at ?? at)) && !(kind === 'usage' && repeats(entry, file.last))) {
      file.at = at;
      if (kind !== 'usage') continue;
      for (const total of file.open.splice(0)) {
        total.until = momentOf(at, entry);
        // A total that opens a log can already hold the responses after it.
        if (file.last) continue;
        totals.delete(total);
        file.opening = total;
      }
      file.last = entry;
    }
  }
  const inOrder = [...totals].sort(
    (a, b) =>
      endOf(a) - endOf(b) ||
      sizeOfTotal(a) - sizeOfTotal(b) ||
      (b.since ?? 0) - (a.since ?? 0) ||
      (b.at ?? 0) - (a.at ?? 0),
  );
  const sizes = new Set<string>();
  const distinct = inOrder.filter((total) => {
    const key = `${sizeOfTotal(total)} ${sumOf(total.charges, ({costUsd}) => costUsd ?? 0).toFixed(8)}`;
    return sizes.size < sizes.add(key).size;
  });
  // A file that stops early cannot say where its last total ends. The next total holds the same, and more.
  return distinct.filter(
    ({until, source}, index) => until !== undefined || (distinct[index + 1]?.source ?? source).file === source.file,
  );
}
