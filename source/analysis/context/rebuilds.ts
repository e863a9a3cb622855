import {formatDuration} from '../../base/text/format.js';
import {promptTokens, type Charge} from '../../formats/charge.js';
import {costsOf, weightsOf} from '../../formats/prices/price.js';
import {type Usage} from '../../session/usage.js';
import {type Piece} from './pieces.js';

export type RebuildCause = 'model' | 'tools' | 'system' | 'pause' | 'history' | 'unknown';

/** The definitions that one request had and the one before did not, and the reverse. A changed one is in both. */
export type Difference = {readonly added: Piece[]; readonly removed: Piece[]};

/** A request that paid again for context that was in the cache. */
export type Rebuild = {
  readonly usage: Usage;
  readonly tokens: number;
  /** What it cost beyond reading those tokens from the cache. */
  readonly costUsd: number;
  readonly cause: RebuildCause;
  readonly detail: string;
  readonly difference?: Difference;
};

const MINUTE_MS = 60_000;
const LEAST_TOKENS = 2000;
const LEAST_SHARE = 0.2;

/** The tokens that the request before had cached, and this one did not find; 0 when they are too few to matter. */
export function lostTokens(before: Charge, now: Charge): number {
  const cached = before.cacheWrite > 0 ? before.cacheRead + before.cacheWrite : before.cacheRead;
  const lost = Math.min(cached, promptTokens(now)) - now.cacheRead;
  return lost >= Math.max(LEAST_TOKENS, cached * LEAST_SHARE) ? lost : 0;
}

function listed(sign: string, names: readonly string[]): string[] {
  const shown = names.slice(0, 3).map((name) => sign + name);
  return names.length > 3 ? [...shown, `${sign}${names.length - 3} more`] : shown;
}

function toolChanges({added, removed}: Difference): string {
  const [now, before] = [added, removed].map((pieces) =>
    pieces.flatMap(({kind, item}) => (kind === 'system' ? [] : (item ?? []))),
  ) as [string[], string[]];
  return [
    ...listed(
      '+',
      now.filter((tool) => !before.includes(tool)),
    ),
    ...listed(
      '-',
      before.filter((tool) => !now.includes(tool)),
    ),
    ...listed(
      '~',
      now.filter((tool) => before.includes(tool)),
    ),
  ].join(' ');
}

/** What is known of the time between two requests. */
type Interval = {
  readonly previous: Usage;
  readonly difference: Difference;
  /** The pieces that were added to the conversation. */
  readonly added: readonly Piece[];
  readonly keepsAnHour: boolean;
};

function causeOf(usage: Usage, {previous, difference, added, keepsAnHour}: Interval): [RebuildCause, string] {
  const [before, now] = [previous.charges[0]!, usage.charges[0]!];
  const pause = (usage.at ?? 0) - (previous.at ?? Infinity);
  const life = (keepsAnHour ? 60 : 5) * MINUTE_MS;
  const tools = toolChanges(difference);
  if (pause > life)
    return ['pause', `a pause of ${formatDuration(pause)} outlasted the cache's ${life / MINUTE_MS} minutes`];
  if (before.model !== now.model) return ['model', `the model changed from ${before.model} to ${now.model}`];
  if (before.isFast !== now.isFast) return ['model', `fast mode was turned ${now.isFast ? 'on' : 'off'}`];
  if (tools) return ['tools', `the tool list changed: ${tools}`];
  if (difference.added.length > 0) return ['system', 'the system prompt changed'];
  const loaded = added
    .filter(({kind}) => kind === 'tools' || kind === 'mcp')
    .map(({name, item, text}) => (item === text ? item : name));
  if (loaded.length > 0) return ['tools', `the tool list changed: ${listed('+', [...new Set(loaded)]).join(' ')}`];
  if (promptTokens(now) < promptTokens(before)) return ['history', 'earlier messages were cleared or rewound'];
  return ['unknown', 'the log shows no cause'];
}

export function rebuildOf(usage: Usage, interval: Interval): Rebuild | undefined {
  const {previous, difference} = interval;
  const charge = usage.charges[0]!;
  const tokens = lostTokens(previous.charges[0]!, charge);
  if (tokens === 0) return undefined;
  const costs = costsOf(charge, usage.at);
  const paid = (((costs?.input ?? 0) + (costs?.cacheWrite ?? 0)) * tokens) / (charge.input + charge.cacheWrite);
  const fresh = weightsOf(charge, usage.at);
  const cached = weightsOf({...charge, input: 0, cacheWrite: 0, cacheRead: promptTokens(charge)}, usage.at);
  const readShare =
    cached.cacheRead / promptTokens(charge) / ((fresh.input + fresh.cacheWrite) / (charge.input + charge.cacheWrite));
  const [cause, detail] = causeOf(usage, interval);
  const changed = difference.added.length + difference.removed.length > 0 ? difference : undefined;
  return {usage, tokens, costUsd: paid * (1 - readShare) || 0, cause, detail, difference: changed};
}
