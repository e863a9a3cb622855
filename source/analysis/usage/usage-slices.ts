import {getOrAdd} from '../../base/collections.js';
import {localDay} from '../../base/time.js';
import {type Session} from '../../session/model.js';
import {spendOfCharge, sumSpends, type Spend} from '../../session/usage.js';
import {type FacetContext} from '../facets.js';

/** `agent` is a subagent type, or `main`. */
export type UsageSlice = Spend & {readonly day: string; readonly model: string; readonly agent: string};

type Draft = Pick<UsageSlice, 'day' | 'model' | 'agent'> & {readonly spends: Spend[]};

/** Every time zone's midnight falls on a quarter of an hour. */
const QUARTER_MS = 900_000;

export function usageSlices(session: Session, {counts}: FacetContext): UsageSlice[] {
  const types = new Map(session.subagents.map(({id, type}) => [id, type]));
  const days = new Map<number, string>();
  const slices = new Map<string, Draft>();
  let slice: Draft | undefined;
  for (const usage of session.usage.filter(counts)) {
    const at = usage.at ?? session.startedAt;
    const day = at === undefined ? 'undated' : getOrAdd(days, Math.floor(at / QUARTER_MS), () => localDay(at));
    const agent = usage.agent === undefined ? 'main' : (types.get(usage.agent) ?? 'subagent');
    for (const charge of usage.charges) {
      const {model} = charge;
      if (slice?.day !== day || slice.model !== model || slice.agent !== agent) {
        slice = getOrAdd(slices, `${day} ${model} ${agent}`, () => ({day, model, agent, spends: []}));
      }
      slice.spends.push(spendOfCharge(charge));
    }
  }
  return [...slices.values()].map(({spends, ...draft}) => ({...draft, ...sumSpends(spends)}));
}
