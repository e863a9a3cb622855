import {safeLine} from '../../base/text/terminal-text.js';
import {span, type Line} from '../line.js';
import {EMPTY_LIST, type List} from '../state/list.js';
import {type Screen, type State, type Subject} from '../state/state.js';

/** What a screen puts in its pane. */
export type Content = {
  /** A breadcrumb, of safe text. */
  readonly title: readonly string[];
  /** At the right of the top border. */
  readonly note?: string;
  /** Follows the note, and depends on the item under the cursor. */
  readonly noteAt?: (index: number) => string;
  /** The tab's views, which take the place of the title. */
  readonly views?: {readonly names: readonly string[]; readonly current: number};
  readonly header?: readonly Line[];
  readonly list: List;
  /** Shown in place of an empty list. */
  readonly empty?: Line;
  /** While this is set, keys that act on rows are held back. */
  readonly isLoading?: boolean;
  readonly modes?: readonly string[];
  readonly open?: (index: number) => Screen | undefined;
  /** Whether enter does anything on the item. Without this, it does wherever there is `open`. */
  readonly canOpen?: (index: number) => boolean;
  readonly subjectAt?: (index: number) => Subject;
};

const PROGRESS_CELLS = 20;

export const percent = (share: number): string => `${Math.floor(share * 100)}%`;

/** How far the session that is being opened, or else the logs, have been read. */
export function progressText({status, opening}: State): string | undefined {
  const share = opening ?? status?.progress;
  if (share === undefined) return undefined;
  const done = Math.floor(share * PROGRESS_CELLS);
  const bar = '█'.repeat(done).padEnd(PROGRESS_CELLS, '░');
  return `${opening === undefined ? 'Indexing the logs' : 'Reading the session'} ${bar} ${percent(share)}`;
}

export const loading = (state: State, otherwise: string): Pick<Content, 'list' | 'empty' | 'isLoading'> => ({
  list: EMPTY_LIST,
  empty: [span(progressText(state) ?? otherwise, 'muted')],
  isLoading: true,
});

export const failed = (error: string): Pick<Content, 'list' | 'empty'> => ({
  list: EMPTY_LIST,
  empty: [span(safeLine(error), 'bad')],
});

/** Computes again only when an argument has changed. */
export function rememberLast<Arguments extends readonly unknown[], Result>(
  compute: (...given: Arguments) => Result,
): (...given: Arguments) => Result {
  let last: {readonly given: Arguments; readonly result: Result} | undefined;
  return (...given) => {
    if (!last?.given.every((value, index) => value === given[index])) last = {given, result: compute(...given)};
    return last.result;
  };
}

const LINES_KEPT = 1000;

/** Keeps the lines of the items lately on screen. */
export function rememberLines(draw: (index: number) => readonly Line[]): List['linesAt'] {
  const drawn = new Map<number, readonly Line[]>();
  return (index) => {
    if (drawn.size > LINES_KEPT) drawn.clear();
    return drawn.get(index) ?? drawn.set(index, draw(index)).get(index)!;
  };
}
