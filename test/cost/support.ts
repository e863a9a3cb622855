import {openHistory} from '../../source/analysis/memory-history.js';
import {type Selection} from '../../source/analysis/selection.js';
import {usageReport, type UsageAxis, type UsageReport} from '../../source/analysis/usage/usage-report.js';
import {assistant, type Fields} from '../support/records.js';
import {inHome} from '../support/world.js';

export const MODEL = 'claude-sonnet-4-6';

/** A response of `output` tokens, which cost $15 a million. */
export const reply = (output: number, message: Fields = {}, fields?: Fields): Fields =>
  assistant('x', {model: MODEL, usage: {input_tokens: 0, output_tokens: output}, ...message}, fields);

export const costState = (output: number, costUSD: number, fields: Fields = {}, model = MODEL): Fields => ({
  type: 'cost-state',
  startTime: 1000,
  totalCostUSD: costUSD,
  modelUsage: {[model]: {inputTokens: 0, outputTokens: output, costUSD}},
  ...fields,
});

export const report = (by: UsageAxis = 'day', selection?: Selection): Promise<UsageReport> =>
  usageReport(openHistory([inHome()]), by, selection);

export const outputsBy = async (by: UsageAxis, selection?: Selection): Promise<Record<string, number>> =>
  Object.fromEntries((await report(by, selection)).groups.map(({key, tokens}) => [key, tokens.output]));
