import {InputError} from './input-error.js';

export const DAY_MS = 86_400_000;
const UNIT_MS: Readonly<Record<string, number>> = {m: 60_000, h: 3_600_000, d: DAY_MS, w: 7 * DAY_MS};

const twoDigits = (value: number): string => String(value).padStart(2, '0');

/** `2026-05-01`, in the local time zone. */
export function localDay(at: number): string {
  const date = new Date(at);
  return `${date.getFullYear()}-${twoDigits(date.getMonth() + 1)}-${twoDigits(date.getDate())}`;
}

/** `14:02:11`, in the local time zone. */
export function localTime(at: number): string {
  const date = new Date(at);
  return [date.getHours(), date.getMinutes(), date.getSeconds()].map(twoDigits).join(':');
}

export const dayAndMinute = (at: number | undefined): string =>
  at === undefined ? '' : `${localDay(at)} ${localTime(at).slice(0, 5)}`;

export const isoTime = (at: number | undefined): string | null =>
  at === undefined ? null : new Date(at).toISOString();

/** A day, a month, an ISO time, `today`, `yesterday` or an age such as `3d`. As an `end`, a day includes itself. */
function parseMoment(text: string, edge: 'start' | 'end', now = Date.now()): number | undefined {
  const age = /^(\d+)([mhdw])$/.exec(text);
  if (age) return now - Number(age[1]) * UNIT_MS[age[2]!]!;
  const daysAgo = ['today', 'yesterday'].indexOf(text.toLowerCase());
  const date = /^(\d{4})-(\d\d)(?:-(\d\d))?$/.exec(daysAgo < 0 ? text : localDay(now - daysAgo * DAY_MS));
  if (!date) return /^\d{4}-\d\d-\d\d[T ]\d/.test(text) ? Date.parse(text) || undefined : undefined;
  const [year, month, day] = [Number(date[1]), Number(date[2]) - 1, Number(date[3] ?? 1)];
  const start = new Date(year, month, day);
  if (start.getMonth() !== month) return undefined;
  if (edge === 'start') return start.getTime();
  return (date[3] ? new Date(year, month, day + 1) : new Date(year, month + 1, 1)).getTime();
}

export function requireMoment(name: string, text: string, edge: 'start' | 'end'): number {
  const at = parseMoment(text, edge);
  if (at === undefined)
    throw new InputError(`${name} takes a date (2026-05-01), an ISO time or an age (3d), not "${text}"`);
  return at;
}
