import {type History} from '../analysis/history.js';
import {type Selection} from '../analysis/selection.js';
import {type Flags} from '../commands/flags.js';
import {type Source} from '../formats/entry.js';
import {type Line} from './line.js';

/** A row of a timeline: by call id, else by its source (or a child's, or its result's), else the first at or after `at`. */
export type Place = {
  readonly sessionId: string;
  readonly agentId?: string;
  readonly callId?: string;
  readonly source?: Pick<Source, 'file' | 'line'>;
  readonly at?: number;
};

export type Destination = {readonly page: Page} | {readonly place: Place; readonly showsDetail?: boolean};

/** One row of a page. The cursor rests only on rows that open something, where the page has any. */
export type Item = {
  /** Keeps the cursor on this row when the page is loaded again. */
  readonly key?: string;
  /** A function is called only while the row is on screen. */
  readonly line: Line | (() => Line);
  readonly open?: () => Destination;
  /** What `y` copies, in place of the row's line. */
  readonly copy?: string;
};

export type PageLayout = {
  /** Stays above the rows as they scroll. */
  readonly header?: readonly Line[];
  readonly items: readonly Item[];
};

export type PageContent = {
  /** Names of the orders or filters that `s` offers in a menu. */
  readonly modes?: readonly string[];
  readonly layout: (width: number, mode: number) => PageLayout;
  /** Shown in place of no items. */
  readonly empty?: string;
  /** The whole page as text, which `y` copies from any row that has no `copy` of its own. */
  readonly copy?: () => string;
};

export type PageContext = {
  readonly history: History;
  /** The scope that all tabs share: the command line's, until the user picks another. */
  readonly selection: Selection;
  readonly flags: Flags;
  /** The demo's clock is not the real one. */
  readonly now?: number;
};

/** A screen that is a list: every report, and whatever its rows open. The app does the scrolling, keys and frame. */
export type Page = {readonly title: string; readonly load: (context: PageContext) => Promise<PageContent>};
