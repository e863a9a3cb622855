import {getOrAdd} from '../session/collections.js';
import {type Session} from '../session/model.js';
import {spendOfCharge, sumSpends, type Spend} from '../session/usage.js';
import {type FacetContext} from './facets.js';
import {localDay} from './time.js';

/** `agent` is a subagent type, or `main`. */
export type UsageSlice = Spend & {readonly day: string; readonly model: string; readonly agent: string};

export function usageSlices(session: Session, {counts}: FacetContext): UsageSlice[] {
  const types = new Map(session.subagents.map(({id, type}) => [id, type]));
  const slices = new Map<string, Pick<UsageSlice, 'day' | 'model' | 'agent'> & {spends: Spend[]}>();
  for (const usage of session.usage.filter(counts)) {
    const at = usage.at ?? session.startedAt;
    const day = at === undefined ? 'undated' : localDay(at);
    const agent = usage.agent === undefined ? 'main' : (types.get(usage.agent) ?? 'subagent');
    for (const charge of usage.charges) {
      const {model} = charge;
      getOrAdd(slices, `${day} ${model} ${agent}`, () => ({day, model, agent, spends: []})).spends.push(
        spendOfCharge(charge),
      );
    }
  }
  return [...slices.values()].map(({spends, ...slice}) => ({...slice, ...sumSpends(spends)}));
}
