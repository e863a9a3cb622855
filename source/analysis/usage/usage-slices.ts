import {localDay} from '../../base/time.js';
import {type Session} from '../../session/model.js';
import {gapSpend, spendOfCharge, sumSpends, type Spend} from '../../session/usage.js';
import {type FacetContext} from '../facet.js';

/** Stands for the agent and the tool of what the client's own total holds beyond the logged responses. */
export const NOT_ITEMISED = 'not itemised';

/** `agent` is a subagent type, `main` or `not itemised`. */
export type UsageSlice = Spend & {readonly day: string; readonly model: string; readonly agent: string};

type Draft = Pick<UsageSlice, 'day' | 'model' | 'agent'> & {readonly spends: Spend[]};

/** Every time zone's midnight falls on a quarter of an hour. */
const QUARTER_MS = 900_000;

export function usageSlices(session: Session, {counts}: FacetContext): UsageSlice[] {
  const types = new Map(session.subagents.map(({id, type}) => [id, type]));
  const days = new Map<number, string>();
  const slices = new Map<string, Draft>();
  let slice: Draft | undefined;
  function add(day: string, model: string, agent: string, spend: Spend): void {
    if (slice?.day !== day || slice.model !== model || slice.agent !== agent) {
      slice = slices.getOrInsertComputed(`${day} ${model} ${agent}`, () => ({day, model, agent, spends: []}));
    }
    slice.spends.push(spend);
  }
  for (const usage of session.usage.filter(counts)) {
    const {form, charges, gap} = usage;
    const at = usage.at ?? session.startedAt;
    const day =
      at === undefined ? 'undated' : days.getOrInsertComputed(Math.floor(at / QUARTER_MS), () => localDay(at));
    const isMain = usage.agent === undefined && form === 'response';
    const agent = form === 'remainder' ? NOT_ITEMISED : isMain ? 'main' : (types.get(usage.agent!) ?? 'subagent');
    for (const charge of charges) add(day, charge.model, agent, spendOfCharge(charge, usage.at));
    if (gap) add(day, charges[0]?.model ?? 'unknown', agent, gapSpend(gap));
  }
  return [...slices.values()].map(({spends, ...draft}) => ({...draft, ...sumSpends(spends)}));
}
