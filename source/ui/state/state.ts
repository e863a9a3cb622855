import {type Present} from '../../analysis/live/present.js';
import {type Copied} from '../../analysis/reading/copied-text.js';
import {type Selection} from '../../analysis/selection.js';
import {type SessionSummary} from '../../analysis/summary.js';
import {safeLine} from '../../base/text/terminal-text.js';
import {type Client, type Source} from '../../formats/entry.js';
import {type Row, type Session} from '../../session/model.js';
import {type ExplorerStatus, type Followed, type Hit} from '../../store/explorer.js';
import {type Line} from '../line.js';
import {type Page, type PageContent, type Place} from '../page.js';
import {type Position} from './list.js';

/** What the cursor is on, for the keys that copy, edit and resume. */
export type Subject = {
  readonly clip?: Copied;
  /** What a call or a hook printed. */
  readonly output?: Copied;
  readonly sessionId?: string;
  readonly source?: Pick<Source, 'file' | 'line'>;
};

/** `isAll` folds or unfolds every row; while it is unset, each row has its own default. Exceptions are the opposite. */
export type Folds = {readonly isAll?: boolean; readonly exceptions: ReadonlySet<string | number>};

export type Loaded = {readonly content: PageContent} | {readonly error: string};

export type SideName = 'Hooks' | 'Plan';

type ScreenDetails = {
  sessions: {};
  timeline: {
    readonly sessionId: string;
    readonly agentId?: string;
    readonly showsHidden: boolean;
    readonly turnFolds: Folds;
    readonly callFolds: Folds;
    /** Where to go once the session has been read. */
    readonly landing?: {readonly place: Place; readonly showsDetail?: boolean};
  };
  /** The pane under a timeline. */
  side: {readonly sessionId: string};
  search: {
    readonly query: string;
    readonly answer?: {readonly query: string; readonly hits: readonly Hit[]; readonly error?: string};
  };
  page: {
    readonly page: Page;
    readonly loaded?: Loaded;
    /** The scope that a report was opened with. It is loaded again as the logs change. */
    readonly selection?: Selection;
    readonly subject?: Subject;
    /** Set on a page about one session, which is loaded again as that session grows. */
    readonly sessionId?: string;
  };
};

export type ScreenKind = keyof ScreenDetails;

/** Each screen has one list and one cursor. */
export type Screen<Kind extends ScreenKind = ScreenKind> = {
  [Name in Kind]: ScreenDetails[Name] & {
    readonly kind: Name;
    readonly position?: Position;
    /** The index of its order or filter. */
    readonly mode: number;
    /** Text to mark, and to find again. */
    readonly find?: string;
  };
}[Kind];

export type EditEffect = {readonly type: 'edit'} & Pick<Source, 'file' | 'line'>;
export type ResumeEffect = {
  readonly type: 'resume';
  readonly sessionId: string;
  readonly client?: Client;
  readonly project?: string;
  readonly isFork: boolean;
};
export type JumpEffect = {readonly type: 'jump'; readonly pid: number; readonly tmuxPane: string};
export type Effect =
  | {readonly type: 'quit'}
  | {readonly type: 'suspend'}
  | {readonly type: 'bell'}
  | ({readonly type: 'copy'} & Copied)
  | JumpEffect
  | EditEffect
  | ResumeEffect;

export type RowBody = (row: Row, session: Session, width: number) => Line[];

export type MenuChoice = {
  readonly label: string;
  readonly note?: string;
  readonly isCurrent?: boolean;
  readonly apply: (state: State) => State;
};

export type Menu = {
  readonly title: string;
  readonly choicesFor: (query: string) => readonly MenuChoice[];
  /** Set on a menu that is narrowed by typing. The others number their choices. */
  readonly query?: string;
  readonly cursor: number;
};

/** The part of the state that comes from the terminal, the clock and the logs. */
export type Data = Present & {
  readonly columns: number;
  readonly rows: number;
  readonly status?: ExplorerStatus;
  readonly followed?: Followed & {readonly sessionId: string};
  /** From 0 to 1 while a large session is read for the first time. */
  readonly opening?: number;
  readonly side?: Loaded & {readonly sessionId: string; readonly name: SideName};
  /** Loaded when reading mode is first used. */
  readonly rowBody?: RowBody;
  readonly isDemo: boolean;
  /** Where no logs were found, when the demo stands in for them. */
  readonly lookedIn?: readonly string[];
  /** Takes the footer's place until the next key. */
  readonly notice?: Line;
};

export type State = Data & {
  /** The scope of every tab. It starts as the command line's. */
  readonly selection: Selection;
  readonly workingFolder: string;
  readonly tab: number;
  /** Which of the tab's pages is open. */
  readonly view: number;
  /** The open screens; never empty. The first is the tab's own, and the last has the focus. */
  readonly stack: readonly Screen[];
  /** The session list's stack while another tab is open. */
  readonly listStack: readonly Screen[];
  /** The timelines that were open before the user went back to the list, so that reopening restores them. */
  readonly lastTimelines: readonly Screen[];
  readonly showsAll: boolean;
  readonly groupsByDay: boolean;
  readonly isReading: boolean;
  readonly usesMouse: boolean;
  readonly ringsBell: boolean;
  /** What the pane under a timeline shows. Absent while it is hidden. */
  readonly sideName?: SideName;
  readonly isZoomed: boolean;
  readonly isFinding: boolean;
  /** While it is open, it receives every key. */
  readonly menu?: Menu;
  /** An effect that waits for the user's confirmation. */
  readonly unconfirmed?: Effect;
  /** Effects that the store has not carried out yet. */
  readonly effects: readonly Effect[];
};

export type StartOptions = Pick<
  State,
  'columns' | 'rows' | 'isDemo' | 'selection' | 'workingFolder' | 'showsAll' | 'usesMouse' | 'ringsBell'
>;

export function initialState(settings: StartOptions, present: Present): State {
  const stack = [{kind: 'sessions', mode: 0} as const];
  const switches = {groupsByDay: true, isReading: false, isFinding: false, isZoomed: false};
  return {
    ...settings,
    ...present,
    ...switches,
    sideName: 'Hooks',
    tab: 0,
    view: 0,
    stack,
    listStack: stack,
    lastTimelines: [],
    effects: [],
  };
}

export const topOf = (state: State): Screen => state.stack.at(-1)!;

export const withTop = (state: State, screen: Screen): State => ({...state, stack: state.stack.with(-1, screen)});

export const push = (state: State, screen: Screen): State => ({...state, stack: [...state.stack, screen]});

/** The session, once all of it has been read. */
export const wholeSessionOf = (state: State, sessionId: string): Session | undefined =>
  state.followed && 'isWhole' in state.followed && state.followed.isWhole ? sessionOf(state, sessionId) : undefined;

/** The session, as far as it has been read. */
export const sessionOf = ({followed}: State, sessionId: string | undefined): Session | undefined =>
  followed && followed.sessionId === sessionId && 'session' in followed ? followed.session : undefined;

export const listedSummary = ({status}: State, sessionId: string | undefined): SessionSummary | undefined =>
  status?.sessions.find(({id}) => id === sessionId);

/** Safe for a terminal. */
export const listedTitle = (state: State, sessionId: string): string =>
  safeLine(listedSummary(state, sessionId)?.title ?? sessionId);
