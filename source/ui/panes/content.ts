import {safeLine} from '../../base/text/terminal-text.js';
import {span, type Line} from '../line.js';
import {EMPTY_LIST, type List} from '../state/list.js';
import {type Screen, type Subject} from '../state/state.js';

/** What a screen puts in its pane. */
export type Content = {
  /** A breadcrumb, of safe text. */
  readonly title: readonly string[];
  /** At the right of the top border. */
  readonly note?: string;
  readonly header?: readonly Line[];
  readonly list: List;
  /** Shown in place of an empty list. */
  readonly empty?: Line;
  /** Keys that need the list wait for it. */
  readonly isLoading?: boolean;
  readonly modes?: readonly string[];
  readonly open?: (index: number) => Screen | undefined;
  readonly subjectAt?: (index: number) => Subject;
};

export const LOADING = {list: EMPTY_LIST, empty: [span('Reading…', 'muted')], isLoading: true} as const;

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
