export function formatDuration(ms: number | null | undefined): string {
  if (ms === null || ms === undefined) return '';
  if (ms < 999.5) return `${Math.round(ms)}ms`;
  if (ms < 59_950) return `${(ms / 1000).toFixed(1)}s`;
  const seconds = Math.round(ms / 1000);
  if (seconds < 3600) return `${Math.floor(seconds / 60)}m${String(seconds % 60).padStart(2, '0')}s`;
  return `${Math.floor(seconds / 3600)}h${String(Math.floor(seconds / 60) % 60).padStart(2, '0')}m`;
}

function scaled(value: number, units: readonly string[]): string {
  const power = Math.min(units.length - 1, Math.floor(Math.log10(Math.max(1, value * 1.0005)) / 3));
  const amount = value / 1000 ** power;
  return amount.toFixed(power > 0 && amount < 99.95 ? 1 : 0) + units[power]!;
}

export const formatCount = (count: number): string => scaled(count, ['', 'k', 'M', 'B']);
export const formatBytes = (bytes: number): string => scaled(bytes, [' B', ' kB', ' MB', ' GB']);

export const formatUsd = (usd: number): string => `$${usd.toFixed(2)}`;

/** A `+` marks a cost that is known to be too low. */
export const formatCost = ({costUsd, isPartial}: {costUsd: number | null; isPartial: boolean}): string =>
  costUsd === null ? (isPartial ? 'unpriced' : '') : `${formatUsd(costUsd)}${isPartial ? '+' : ''}`;

export const plural = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`;

/** `share` (0 to 1) of `width` cells, to an eighth of a cell. */
export function bar(share: number, width: number): string {
  const eighths = share > 0 ? Math.max(1, Math.round(Math.min(1, share) * width * 8)) : 0;
  return '█'.repeat(Math.floor(eighths / 8)) + (eighths % 8 ? '▏▎▍▌▋▊▉'[(eighths % 8) - 1]! : '');
}

/** One cell a value, scaled to the largest; a zero is blank. */
export function sparkline(values: readonly number[]): string {
  const largest = values.reduce((a, b) => Math.max(a, b), 0);
  return values.map((value) => (value > 0 ? '▁▂▃▄▅▆▇█'[Math.ceil((value / largest) * 8) - 1] : ' ')).join('');
}

/** A version 7 UUID opens with the time, so it takes more of it to tell two sessions apart. */
export const shortId = (id: string): string =>
  id.replace(/^([\da-f]{8}-[\da-f]{4}(?=-7)|[\da-f]{8})-[\da-f-]{22,27}$/i, '$1');

export const dotted = (...parts: ReadonlyArray<string | false | undefined>): string =>
  parts.filter(Boolean).join(' · ');

export const formatShare = (part: number, whole: number): string =>
  whole > 0 && part > 0 ? (part / whole < 0.005 ? '<1%' : `${Math.round((part / whole) * 100)}%`) : '';
