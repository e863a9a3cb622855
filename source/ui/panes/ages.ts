import {DAY_MS, localDay} from '../../base/time.js';

const AGE_UNITS = [
  ['y', 365 * DAY_MS],
  ['mo', 30 * DAY_MS],
  ['d', DAY_MS],
  ['h', 3_600_000],
  ['m', 60_000],
] as const;

export function formatAge(at: number | undefined, now: number): string {
  if (at === undefined) return '';
  const unit = AGE_UNITS.find(([, ms]) => now - at >= ms);
  return unit ? `${Math.floor((now - at) / unit[1])}${unit[0]}` : 'now';
}

/** `Fri 2026-05-01`. */
export const weekdayAndDate = (at: number): string => `${new Date(at).toDateString().slice(0, 3)} ${localDay(at)}`;

export function dayName(at: number | undefined, now: number): string {
  if (at === undefined) return 'Undated';
  const day = localDay(at);
  if (day === localDay(now)) return 'Today';
  return day === localDay(now - DAY_MS) ? 'Yesterday' : weekdayAndDate(at);
}
