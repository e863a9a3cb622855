import {describeError} from '../../base/input-error.js';
import {safeLine} from '../../base/text/terminal-text.js';
import {span, type Line} from '../line.js';
import {layoutOf} from '../panes/layout.js';
import {type Input} from '../terminal/input.js';
import {isReadyFor, reduce, type StateAction} from './reducer.js';
import {type Effect, type State} from './state.js';

/** While a pane is loading, drawing waits this long, so that a quick load shows no empty frame. */
const DRAW_WAIT_MS = 40;
/** Keys pressed while a pane loads are queued. Once they are this old, a new key replaces them. */
const TYPE_AHEAD_MS = 1000;

export type Outside = {
  /** Starts reading whatever the state needs. */
  readonly load: (state: State) => void;
  /** May answer with words for the footer. */
  readonly perform: (effect: Effect) => Promise<Line | void>;
};

/** Holds the state. All pending input is applied before one frame is drawn, so a held key builds no queue. */
export class Store {
  #state: State;
  #drawn: State;
  #waiting: Input[] = [];
  #waitingSince = 0;
  #isScheduled = false;
  #delayedDraw: NodeJS.Timeout | undefined;
  readonly #outside: Outside;
  readonly #listeners = new Set<() => void>();

  constructor(state: State, outside: Outside) {
    this.#state = this.#drawn = state;
    this.#outside = outside;
    this.#advance();
  }

  readonly snapshot = (): State => this.#drawn;

  readonly subscribe = (listener: () => void): (() => void) => {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  };

  readonly dispatch = (action: StateAction): void => {
    this.#state = reduce(this.#state, action);
    this.#advance();
  };

  readonly input = (inputs: readonly Input[]): void => {
    const isInterrupt = inputs.some((input) => input.type === 'key' && input.key === 'ctrl+c');
    if (isInterrupt || Date.now() - this.#waitingSince > TYPE_AHEAD_MS) this.#waiting = [];
    if (this.#waiting.length === 0) this.#waitingSince = Date.now();
    this.#waiting = this.#waiting.concat(inputs);
    this.#advance();
  };

  readonly #tell = (notice: Line | void): void => {
    if (notice) this.dispatch({type: 'data', data: {notice}});
  };

  readonly #report = (error: unknown): void => this.#tell([span(safeLine(describeError(error)), 'bad')]);

  #advance(): void {
    let applied = 0;
    for (const input of this.#waiting) {
      if (!isReadyFor(this.#state, input)) break;
      this.#state = reduce(this.#state, input);
      applied++;
    }
    this.#waiting = this.#waiting.slice(applied);
    if (!this.#isScheduled) setImmediate(() => this.#settle());
    this.#isScheduled = true;
  }

  #settle(): void {
    const {effects} = this.#state;
    if (effects.length > 0) this.#state = reduce(this.#state, {type: 'performed'});
    this.#isScheduled = false;
    for (const effect of effects) this.#outside.perform(effect).then(this.#tell, this.#report);
    if (layoutOf(this.#state).focused.isLoading) {
      this.#outside.load(this.#state);
      this.#delayedDraw ??= setTimeout(() => this.#draw(), DRAW_WAIT_MS);
    } else {
      this.#draw();
      // What the other panes need must not hold up this frame.
      setImmediate(() => this.#outside.load(this.#state));
    }
  }

  #draw(): void {
    clearTimeout(this.#delayedDraw);
    this.#delayedDraw = undefined;
    this.#drawn = this.#state;
    for (const listener of this.#listeners) listener();
  }
}
