import {formatDuration, formatUsd} from '../../base/text/format.js';
import {formatOf, FORMATS} from '../../formats/formats.js';
import {type Advice, type ContextFindings, type RemediesOf} from './findings.js';
import {moneyAdvice} from './money-advice.js';
import {timeAdvice} from './time-advice.js';

const MOST_MONEY_LINES = 7;
const MOST_TIME_LINES = 4;
const LEAST_WAIT_MS = 120_000;
/** A saving below this share of the whole cost is not worth a change. */
const LEAST_SHARE = 0.0005;

export const priceOfAdvice = ({costUsd, waitMs}: Advice): string =>
  costUsd === undefined ? formatDuration(waitMs) : formatUsd(costUsd);

/** Money first, dearest first; then time, longest first. */
export async function adviceFor(findings: ContextFindings): Promise<Advice[]> {
  const remedies = new Map(
    await Promise.all(FORMATS.map(async (format) => [format.client, await format.remedies()] as const)),
  );
  const remediesOf: RemediesOf = (client) => remedies.get(formatOf(client).client)!;
  const leastUsd = Math.max(0.01, (findings.spend.costUsd ?? 0) * LEAST_SHARE);
  const money = moneyAdvice(findings, remediesOf, leastUsd).filter(({costUsd = 0}) => costUsd >= leastUsd);
  const time = timeAdvice(findings, remediesOf).filter(({waitMs = 0}) => waitMs >= LEAST_WAIT_MS);
  return [
    ...money.sort((a, b) => b.costUsd! - a.costUsd!).slice(0, MOST_MONEY_LINES),
    ...time.sort((a, b) => b.waitMs! - a.waitMs!).slice(0, MOST_TIME_LINES),
  ];
}
