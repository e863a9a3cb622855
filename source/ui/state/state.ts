import {type Selection} from '../../analysis/selection.js';
import {type Source} from '../../formats/entry.js';
import {type Row, type Session} from '../../session/model.js';
import {type ExplorerStatus, type Followed, type Hit} from '../../store/explorer.js';
import {type Line} from '../line.js';
import {type Page, type PageContent, type Place} from '../page.js';
import {type Position} from './list.js';

/** What the cursor is on, for the keys that copy, edit and resume. */
export type Subject = {
  readonly text: string;
  readonly sessionId?: string;
  readonly source?: Pick<Source, 'file' | 'line'>;
};

/** Everything is folded or nothing is, but for the exceptions. Until the user says, each row has its own default. */
export type Folds = {readonly isAll?: boolean; readonly exceptions: ReadonlySet<string | number>};

export type Loaded = {readonly content: PageContent} | {readonly error: string};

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
  hooks: {readonly sessionId: string};
  search: {
    readonly query: string;
    readonly answer?: {readonly query: string; readonly hits: readonly Hit[]; readonly error?: string};
  };
  page: {
    readonly page: Page;
    readonly loaded?: Loaded;
    /** Set on a report, which is loaded again as the logs change. */
    readonly selection?: Selection;
    readonly subject?: Subject;
  };
};

export type ScreenKind = keyof ScreenDetails;

/** Each screen has one list and one cursor. */
export type Screen<Kind extends ScreenKind = ScreenKind> = {
  [Name in Kind]: ScreenDetails[Name] & {
    readonly kind: Name;
    readonly position?: Position;
    /** Counts presses of the key that steps through its orders or filters. */
    readonly mode: number;
    /** Text to mark, and to find again. */
    readonly find?: string;
  };
}[Kind];

export type EditEffect = {readonly type: 'edit'} & Pick<Source, 'file' | 'line'>;
export type ResumeEffect = {
  readonly type: 'resume';
  readonly sessionId: string;
  readonly project?: string;
  readonly isFork: boolean;
};
export type Effect =
  | {readonly type: 'quit'}
  | {readonly type: 'suspend'}
  | {readonly type: 'copy'; readonly text: string}
  | EditEffect
  | ResumeEffect;

export type RowBody = (row: Row, session: Session, width: number) => Line[];

/** What is read from outside. */
export type Data = {
  readonly columns: number;
  readonly rows: number;
  readonly now: number;
  readonly status?: ExplorerStatus;
  readonly followed?: Followed & {readonly sessionId: string};
  readonly hooks?: Loaded & {readonly sessionId: string};
  /** Loaded when reading mode is first used. */
  readonly rowBody?: RowBody;
  readonly isDemo: boolean;
  /** Where no logs were found, when the demo stands in for them. */
  readonly lookedIn?: readonly string[];
  /** Takes the footer's place until the next key. */
  readonly notice?: Line;
};

export type State = Data & {
  /** The command line's. */
  readonly selection: Selection;
  readonly workingFolder: string;
  readonly tab: number;
  /** Never empty. The first is the tab's own screen, and the last has the keys. */
  readonly stack: readonly Screen[];
  /** The session list's stack while another tab is open. */
  readonly home: readonly Screen[];
  /** The timelines last left for the session list, so that going back finds them as they were. */
  readonly parked: readonly Screen[];
  /** The project that the session list and the search are narrowed to. */
  readonly project?: string;
  readonly showsAll: boolean;
  readonly groupsByDay: boolean;
  readonly isReading: boolean;
  readonly usesMouse: boolean;
  readonly isFinding: boolean;
  /** Waits for the user to confirm it. */
  readonly proposed?: Effect;
  /** For the store to carry out. */
  readonly effects: readonly Effect[];
};

export type Settings = Pick<
  State,
  'columns' | 'rows' | 'now' | 'isDemo' | 'selection' | 'workingFolder' | 'showsAll' | 'usesMouse'
>;

export function initialState(settings: Settings): State {
  const stack = [{kind: 'sessions', mode: 0} as const];
  const switches = {groupsByDay: true, isReading: false, isFinding: false};
  return {...settings, ...switches, tab: 0, stack, home: stack, parked: [], effects: []};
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
