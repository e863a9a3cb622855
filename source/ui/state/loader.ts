import {setTimeout as sleep} from 'node:timers/promises';
import {describeError} from '../../base/input-error.js';
import {type Flags} from '../../commands/flags.js';
import {type Explorer, type Followed} from '../../store/explorer.js';
import {type PageContent, type PageContext} from '../page.js';
import {sessionPage} from '../pages.js';
import {layoutOf} from '../panes/layout.js';
import {MOST_HITS} from '../panes/search.js';
import {type Action} from './reducer.js';
import {topOf, type Data, type Loaded, type Screen, type SideName, type State} from './state.js';

/** Sessions that the cursor passes sooner than this are not read. */
const FOLLOW_EVERY_MS = 80;
/** Reading a hit's session for the preview waits until typing has paused for this long. */
const TYPING_PAUSE_MS = 200;
/** How long the last session may stay in view while the next is read. */
const STALE_PREVIEW_MS = 200;
/** A timeline waits this long for its side pane, so that both change in one frame. */
const SIDE_WAIT_MS = 60;
/** A report or a search is asked again at most this often while the logs change. */
const REFRESH_EVERY_MS = 1000;

const attempt = (loading: Promise<PageContent>): Promise<Loaded> =>
  loading.then(
    (content) => ({content}),
    (error: unknown) => ({error: describeError(error)}),
  );

/** Progress alone changes no answer, but its end can. */
const mayAnswerDifferently = (before: State['status'], after: State['status']): boolean =>
  before?.sessions !== after?.sessions || (before?.progress !== undefined && after?.progress === undefined);

/** Reads from the explorer what the state needs, and keeps it current. */
export class Loader {
  #state: State | undefined;
  #following: {readonly sessionId: string; readonly stop: () => void} | undefined;
  #latest: {readonly followed: NonNullable<Data['followed']>; readonly name?: SideName} | undefined;
  #followPause: NodeJS.Timeout | undefined;
  #typed: string | undefined;
  #refreshPause: NodeJS.Timeout | undefined;
  /** What the top screen last asked for, and how the logs stood then. */
  #request: {readonly subject: readonly unknown[]; readonly status: State['status']; isDone: boolean} | undefined;
  readonly #explorer: Explorer;
  readonly #flags: Flags;
  readonly #dispatch: (action: Action) => void;

  constructor(explorer: Explorer, flags: Flags, dispatch: (action: Action) => void) {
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
    if (top.kind === 'page')
      this.#ask([top.page, top.selection], !top.loaded, top.selection !== undefined, () => this.#page(top));
    else if (top.kind === 'search')
      this.#ask([top.query, state.selection], top.answer?.query !== top.query, !top.position, () => this.#search(top));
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
    const stop = this.#explorer.follow(sessionId, (update) => void this.#show({...update, sessionId}));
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
    if (!name) return tell({followed});
    const side = attempt(this.#sideOf(followed, name));
    await Promise.race([side, sleep(SIDE_WAIT_MS)]);
    tell({followed});
    tell({side: {...(await side), sessionId: followed.sessionId, name}});
  }

  async #sideOf(update: Followed, name: SideName): Promise<PageContent> {
    if ('error' in update) throw new Error(update.error);
    const {session} = update;
    if (name === 'Plan') return sessionPage(name, session.id, session).load(this.#context());
    const [{sessionHooks}, configuration] = await Promise.all([
      import('../hooks/session-hooks.js'),
      this.#explorer.configuration(session.project, session),
    ]);
    return sessionHooks(session, configuration);
  }

  #context(selection = this.#state!.selection): PageContext {
    return {history: this.#explorer, selection, flags: this.#flags, now: this.#state!.now};
  }

  /** Asks unless the same is being asked already: when the answer `isMissing`, or `isLive` and the logs have changed. */
  #ask(subject: readonly unknown[], isMissing: boolean, isLive: boolean, ask: () => Promise<Action>): void {
    const {status} = this.#state!;
    const last = this.#request;
    const isSame = last?.subject.every((part, index) => part === subject[index]) ?? false;
    const isStale = isLive && !this.#refreshPause && mayAnswerDifferently(last?.status, status);
    if ((isSame && !last?.isDone) || !(isMissing || isStale)) return;
    const request = (this.#request = {subject, status, isDone: false as boolean});
    void ask().then((action) => {
      request.isDone = true;
      if (request !== this.#request) return;
      this.#refreshPause ??= this.#pause(REFRESH_EVERY_MS, () => (this.#refreshPause = undefined));
      this.#dispatch(action);
    });
  }

  async #page({page, selection}: Screen<'page'>): Promise<Action> {
    return {type: 'page', page, selection, loaded: await attempt(page.load(this.#context(selection)))};
  }

  async #search({query}: Screen<'search'>): Promise<Action> {
    const {selection} = this.#state!;
    try {
      const hits = query.trim() ? await this.#explorer.search(query, {...selection, limit: MOST_HITS}) : [];
      return {type: 'hits', answer: {query, hits}};
    } catch (error) {
      return {type: 'hits', answer: {query, hits: [], error: describeError(error)}};
    }
  }
}
