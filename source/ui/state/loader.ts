import {setTimeout as sleep} from 'node:timers/promises';
import {describeError} from '../../base/input-error.js';
import {type Flags} from '../../commands/flags.js';
import {type Session} from '../../session/model.js';
import {type Explorer, type Followed} from '../../store/explorer.js';
import {type PageContent, type PageContext} from '../page.js';
import {layoutOf} from '../panes/layout.js';
import {MOST_HITS} from '../panes/search.js';
import {type StateAction} from './reducer.js';
import {topOf, wholeSessionOf, type Data, type Loaded, type Screen, type SideName, type State} from './state.js';

/** Sessions that the cursor passes sooner than this are not read. */
const FOLLOW_EVERY_MS = 80;
/** Reading a hit's session for the preview waits until typing has paused for this long. */
const TYPING_PAUSE_MS = 200;
/** How long the last session may stay in view while the next is read. */
const STALE_PREVIEW_MS = 200;
/** A timeline waits this long for its side pane, so that both change in one frame. */
const SIDE_WAIT_MS = 60;
/** A large session's side pane is slow to work out, so new rows are shown first, and the pane at most this often. */
const LARGE_SIDE_EVERY_MS = 3000;
const LARGE_ROWS = 5000;
/** A report or a search is asked again at most this often while the logs change. */
const REFRESH_EVERY_MS = 1000;

const attempt = (loading: Promise<PageContent>): Promise<Loaded> =>
  loading.then(
    (content) => ({content}),
    (error: unknown) => ({error: describeError(error)}),
  );

const isLarge = (followed: Followed): boolean =>
  'session' in followed && followed.session.main.rows.length > LARGE_ROWS;

/** Parts that are compared by identity. */
type Identity = readonly unknown[];

const isSame = (a: Identity, b: Identity | undefined): boolean => a.every((part, index) => part === b?.[index]);

/** Reports and hits change with the sessions, and when indexing ends, but not at each step of its progress. */
const versionOf = ({status}: State): Identity => [status?.sessions, status?.progress === undefined];

/** Reads from the explorer what the state needs, and keeps it current. */
export class Loader {
  #state: State | undefined;
  #following: {readonly sessionId: string; readonly stop: () => void} | undefined;
  #latest: {readonly followed: NonNullable<Data['followed']>; readonly name?: SideName} | undefined;
  #sideLoadedAt = 0;
  #followPause: NodeJS.Timeout | undefined;
  #typed: string | undefined;
  #refreshPause: NodeJS.Timeout | undefined;
  /** What the top screen last asked for, and how the logs stood then. */
  #request: {readonly subject: Identity; readonly version?: Identity; isDone: boolean} | undefined;
  readonly #explorer: Explorer;
  readonly #flags: Flags;
  readonly #dispatch: (action: StateAction) => void;

  constructor(explorer: Explorer, flags: Flags, dispatch: (action: StateAction) => void) {
    this.#explorer = explorer;
    this.#flags = flags;
    this.#dispatch = dispatch;
  }

  load(state: State): void {
    this.#state = state;
    const top = topOf(state);
    const {sessionId} = layoutOf(state);
    if (top.kind === 'search' && top.query !== this.#typed) this.#pauseFollowing(TYPING_PAUSE_MS);
    this.#typed = top.kind === 'search' ? top.query : undefined;
    this.#follow(sessionId);
    if (this.#latest && this.#latest.name !== state.sideName) void this.#show(this.#latest.followed);
    if (top.kind === 'page') this.#loadPage(state, top);
    else if (top.kind === 'search') this.#loadHits(state, top);
    else this.#request = undefined;
    if ((state.isReading || (top.kind === 'search' && sessionId)) && !state.rowBody) {
      void import('../reading/row-body.js').then(({rowBody}) => this.#dispatch({type: 'data', data: {rowBody}}));
    }
  }

  #pause(ms: number, onEnd: () => void): NodeJS.Timeout {
    return setTimeout(() => {
      onEnd();
      this.load(this.#state!);
    }, ms).unref();
  }

  #pauseFollowing(ms: number): void {
    clearTimeout(this.#followPause);
    this.#followPause = this.#pause(ms, () => (this.#followPause = undefined));
  }

  #follow(sessionId: string | undefined): void {
    if (sessionId === undefined || sessionId === this.#following?.sessionId || this.#followPause) return;
    this.#pauseFollowing(FOLLOW_EVERY_MS);
    this.#following?.stop();
    this.#latest = undefined;
    if (this.#state!.opening !== undefined) this.#dispatch({type: 'data', data: {opening: undefined}});
    const stop = this.#explorer.follow(
      sessionId,
      (update) => void this.#show({...update, sessionId}),
      (opening) => this.#dispatch({type: 'data', data: {opening}}),
    );
    this.#following = {sessionId, stop};
    this.#pause(STALE_PREVIEW_MS, () => {
      if (!this.#latest && this.#following?.stop === stop) this.#dispatch({type: 'data', data: {followed: undefined}});
    });
  }

  /** Shows a session with its side pane, unless a later call overtakes this one. */
  async #show(followed: NonNullable<Data['followed']>): Promise<void> {
    const name = this.#state!.sideName;
    const latest = (this.#latest = {followed, name});
    const tell = (data: Partial<Data>): void => {
      if (this.#latest === latest) this.#dispatch({type: 'data', data});
    };
    const shown = 'isWhole' in followed && !followed.isWhole ? {followed} : {followed, opening: undefined};
    if (!name) return tell(shown);
    if (this.#state!.side?.sessionId === followed.sessionId && this.#state!.side.name === name && isLarge(followed)) {
      tell(shown);
      await sleep(Math.max(SIDE_WAIT_MS, this.#sideLoadedAt + LARGE_SIDE_EVERY_MS - Date.now()), undefined, {
        ref: false,
      });
      if (this.#latest !== latest) return;
    }
    this.#sideLoadedAt = Date.now();
    const side = attempt(this.#sideOf(followed, name));
    await Promise.race([side, sleep(SIDE_WAIT_MS)]);
    tell(shown);
    tell({side: {...(await side), sessionId: followed.sessionId, name}});
  }

  async #sideOf(update: Followed, name: SideName): Promise<PageContent> {
    if ('error' in update) throw new Error(update.error);
    const {session} = update;
    if (name === 'Plan') return (await import('../reading/plan-page.js')).planPage(session).load(this.#context());
    const [{sessionHooks}, configuration] = await Promise.all([
      import('../hooks/session-hooks.js'),
      this.#explorer.configuration(session.project, session),
    ]);
    return sessionHooks(session, configuration, this.#explorer);
  }

  #context(selection = this.#state!.selection): PageContext {
    return {history: this.#explorer, selection, flags: this.#flags, now: this.#state!.now};
  }

  /** A page about a session waits for the followed copy, so that a large session is read only once. */
  #loadPage(state: State, {page, selection, sessionId, loaded}: Screen<'page'>): void {
    const {followed} = state;
    const session = sessionId === undefined ? undefined : wholeSessionOf(state, sessionId);
    const hasFailed = followed?.sessionId === sessionId && followed && 'error' in followed;
    if (sessionId !== undefined && !session && !hasFailed) return;
    const context = this.#context(selection);
    const history = session ? {...this.#explorer, session: this.#sessionGetter(session)} : this.#explorer;
    this.#ask([page, selection], !loaded, session ? [session] : selection && versionOf(state), async () => ({
      type: 'page',
      page,
      selection,
      loaded: await attempt(page.load({...context, history})),
    }));
  }

  #sessionGetter(known: Session): Explorer['session'] {
    return async (id) => (id === known.id ? known : this.#explorer.session(id));
  }

  /** Once the user has moved the cursor, the hits stay as they are. */
  #loadHits(state: State, screen: Screen<'search'>): void {
    const {query, answer, position} = screen;
    const version = position ? undefined : versionOf(state);
    this.#ask([query, state.selection], answer?.query !== query, version, () => this.#search(screen));
  }

  /** Asks when the answer `isMissing`, or when the `version` of what it rests on has changed. Never twice at once. */
  #ask(subject: Identity, isMissing: boolean, version: Identity | undefined, ask: () => Promise<StateAction>): void {
    const last = this.#request;
    const isStale = version !== undefined && !this.#refreshPause && !isSame(version, last?.version);
    if ((isSame(subject, last?.subject) && !last?.isDone) || !(isMissing || isStale)) return;
    const request = (this.#request = {subject, version, isDone: false as boolean});
    void ask().then((action) => {
      request.isDone = true;
      if (request !== this.#request) return;
      this.#refreshPause ??= this.#pause(REFRESH_EVERY_MS, () => (this.#refreshPause = undefined));
      this.#dispatch(action);
    });
  }

  async #search({query}: Screen<'search'>): Promise<StateAction> {
    const {selection} = this.#state!;
    try {
      const hits = query.trim() ? await this.#explorer.search(query, {...selection, limit: MOST_HITS}) : [];
      return {type: 'hits', answer: {query, hits}};
    } catch (error) {
      return {type: 'hits', answer: {query, hits: [], error: describeError(error)}};
    }
  }
}
