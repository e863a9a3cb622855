import {callRowsOf, threadsOf, type Session} from '../../session/model.js';
import {type Moment} from './moment.js';

type ProcessAt = (at: number | undefined) => number;
type Span = {first: number; last: number};

/** For each process, the times of the first and the last line of a log. */
function spansOf(lines: ReadonlyArray<{readonly at?: number}>, processAt: ProcessAt): Map<number, Span> {
  const spans = new Map<number, Span>();
  for (const {at} of lines) {
    if (at === undefined) continue;
    const span = spans.getOrInsertComputed(processAt(at), () => ({first: at, last: at}));
    span.first = Math.min(span.first, at);
    span.last = Math.max(span.last, at);
  }
  return spans;
}

/** Which parts of a session a debug log or an event log watched. There, a missing line shows that nothing ran. */
export class Coverage {
  readonly #processAt: ProcessAt;
  readonly #debugSpans: Map<number, Span>;
  readonly #eventSpans: Map<number, Span>;
  readonly #loggedEvents: ReadonlySet<string>;
  readonly #loggedCalls = new Set<string>();

  constructor(session: Session, processAt: ProcessAt) {
    const debugRuns = session.hookRuns.filter(({isInDebugLog}) => isInDebugLog);
    this.#processAt = processAt;
    this.#debugSpans = spansOf(debugRuns, processAt);
    this.#eventSpans = spansOf(session.events, processAt);
    this.#loggedEvents = new Set(session.events.map(({event}) => event));
    for (const {rows} of session.events.length > 0 ? threadsOf(session) : []) {
      for (const {call, children} of callRowsOf(rows)) {
        if (children.some(({kind}) => kind === 'event')) this.#loggedCalls.add(call.id);
      }
    }
  }

  isInDebugLog(moment: Moment): boolean {
    // `/branch` and `/resume` log the start in the debug log of the session that they leave.
    if ((moment.value === 'fork' || moment.value === 'resume') && this.#debugSpans.has(this.#processAt(moment.at)))
      return true;
    return this.#isWithin(this.#debugSpans, moment) || moment.runs.some(({isInDebugLog}) => isInDebugLog);
  }

  isInEventLog(moment: Moment): boolean {
    return moment.signs.includes('event') || this.#isWithin(this.#eventSpans, moment);
  }

  /** Whether an event log would have a line for the moment, and has none. `isRecorded`: the recorder listens for it. */
  showsUnfired(moment: Moment, isRecorded: boolean): boolean {
    const {event, call, signs, runs} = moment;
    if (signs.includes('event') || runs.length > 0) return false;
    // A headless client exits without waiting for these hooks, so a logger can be killed before it writes.
    if (event === 'StopFailure') return false;
    if (isRecorded) return true;
    // A logger may be registered for some tools only, so the log must show that it watched this call.
    return this.#loggedEvents.has(event) && (call ? this.#loggedCalls.has(call.id) : this.isInEventLog(moment));
  }

  #isWithin(spans: ReadonlyMap<number, Span>, {at}: Moment): boolean {
    const span = spans.size > 0 && at !== undefined ? spans.get(this.#processAt(at)) : undefined;
    return span !== undefined && span.first <= at! && at! <= span.last;
  }
}
