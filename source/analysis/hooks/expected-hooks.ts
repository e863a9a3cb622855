import {earliestFirst, firstIndexWhere} from '../../base/collections.js';
import {type Handler} from '../../formats/hooks/handlers.js';
import {threadsOf, type Session} from '../../session/model.js';
import {activationsIn} from '../skills/activations.js';
import {meetsCondition} from './condition.js';
import {buildHookMap, hooksMatching, type ConfiguredHook, type HookMap} from './hook-map.js';
import {type Moment} from './moment.js';

type Setting = {readonly hookMap: HookMap; readonly matching: Map<string, ConfiguredHook[]>};

/** Says which hooks would run at each moment of one session. Moments must come oldest first, because of `once`. */
export class ExpectedHooks {
  readonly #session: Session;
  readonly #processAt: (at: number | undefined) => number;
  readonly #today: Setting;
  readonly #notes: ReadonlyArray<Setting & {readonly at?: number}>;
  readonly #noted: ReadonlySet<Handler>;
  /** By skill and process, when the skill was first loaded. Its hooks end with the process. */
  readonly #skillStarts = new Map<string, number>();
  /** For a handler that runs once, the process in which it has. */
  readonly #spent = new Map<Handler, number>();

  constructor(session: Session, handlers: readonly Handler[], processAt: (at: number | undefined) => number) {
    const setting = (own: readonly Handler[]): Setting => ({
      hookMap: buildHookMap(own, session.project),
      matching: new Map(),
    });
    // The recorder cannot see settings that were passed on the command line.
    const passed = handlers.filter(({scope}) => scope === 'flag');
    this.#session = session;
    this.#processAt = processAt;
    this.#today = setting(handlers);
    this.#notes = session.handlerNotes
      .toSorted(earliestFirst)
      .map((note) => ({...setting([...note.handlers, ...passed]), at: note.at}));
    this.#noted = new Set(session.handlerNotes.flatMap((note) => note.handlers));
    if (![...handlers, ...this.#noted].some(({scope}) => scope === 'skill')) return;
    for (const {skill, row, isFailed} of threadsOf(session).flatMap(({rows}) => activationsIn(rows))) {
      const key = `${processAt(row.at)} ${skill}`;
      if (!isFailed) this.#skillStarts.set(key, Math.min(row.at ?? 0, this.#skillStarts.get(key) ?? Infinity));
    }
  }

  get todaysHookMap(): HookMap {
    return this.#today.hookMap;
  }

  isNoted(handler: Handler): boolean {
    return this.#noted.has(handler);
  }

  /** By the recorder's latest note where it was running, else by today's settings. */
  at(moment: Moment, wasRecorded: boolean): ConfiguredHook[] {
    const {event, value, at = 0} = moment;
    const latest = Math.max(0, firstIndexWhere(this.#notes, (note) => (note.at ?? 0) > at) - 1);
    const {hookMap, matching} = (wasRecorded && this.#notes[latest]) || this.#today;
    if (!hookMap.has(event)) return [];
    const candidates = matching.getOrInsertComputed(`${event}:${value}`, () =>
      hooksMatching(hookMap, event, value, this.#session.client),
    );
    const expected = candidates.filter(({handler}) => this.#applies(handler, moment));
    for (const {handler} of expected) if (handler.isOnce) this.#spent.set(handler, this.#processAt(at));
    return expected;
  }

  #applies(handler: Handler, {agent, at = 0, call}: Moment): boolean {
    const {scope, owner, ownerAlias = owner, condition} = handler;
    if (scope === 'agent' && owner !== agent?.type) return false;
    if (scope === 'skill') {
      const process = this.#processAt(at);
      const loadedAt = Math.min(
        ...[owner, ownerAlias].map((name) => this.#skillStarts.get(`${process} ${name}`) ?? Infinity),
      );
      if (at <= loadedAt || this.#spent.get(handler) === process) return false;
    }
    return !condition || (call !== undefined && meetsCondition(condition, call, this.#session));
  }
}
