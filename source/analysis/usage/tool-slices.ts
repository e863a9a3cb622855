import {type Session} from '../../session/model.js';
import {spendOf, sumSpends, type Spend, type Usage} from '../../session/usage.js';
import {stepsOf} from '../context/steps.js';
import {type FacetContext} from '../facet.js';
import {NOT_ITEMISED} from './usage-slices.js';

export type ToolSlice = Spend & {readonly tool: string};

const NO_TOOL = '(no tool)';

/** One of `count` equal parts. The parts' whole tokens add up. */
function partOf(spend: Spend, index: number, count: number): Spend {
  const part = (tokens: number): number => Math.floor((tokens + index) / count);
  const {input, output, cacheRead, cacheWrite} = spend.tokens;
  const tokens = {input: part(input), output: part(output), cacheRead: part(cacheRead), cacheWrite: part(cacheWrite)};
  return {...spend, tokens, costUsd: spend.costUsd && spend.costUsd / count};
}

/** Each response's usage, shared equally among the tools that it called. */
export function toolSlices(session: Session, {counts}: FacetContext): ToolSlice[] {
  const called = new Map<Usage, readonly string[]>();
  for (const steps of stepsOf(session).values()) for (const {usage, tools} of steps) called.set(usage, tools);
  const spends = new Map<string, Spend[]>();
  for (const usage of session.usage.filter(counts)) {
    const tools = called.get(usage)?.length
      ? called.get(usage)!
      : [usage.form === 'remainder' ? NOT_ITEMISED : NO_TOOL];
    const spend = spendOf([usage]);
    for (const [index, tool] of tools.entries()) {
      spends.getOrInsertComputed(tool, () => []).push(tools.length > 1 ? partOf(spend, index, tools.length) : spend);
    }
  }
  return [...spends].map(([tool, parts]) => ({tool, ...sumSpends(parts)}));
}
