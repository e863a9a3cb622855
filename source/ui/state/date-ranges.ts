import {type Range} from '../../analysis/selection.js';
import {localDay, requireMoment} from '../../base/time.js';

/** Whole local days, by name. */
export function namedRanges(now: number): Array<readonly [string, Range]> {
  const today = new Date(now);
  const day = (offset: number): number =>
    new Date(today.getFullYear(), today.getMonth(), today.getDate() + offset).getTime();
  const month = (offset: number): number => new Date(today.getFullYear(), today.getMonth() + offset).getTime();
  const monday = -((today.getDay() + 6) % 7);
  return [
    ['Today', {since: day(0)}],
    ['Last 7 days', {since: day(-6)}],
    ['Last 30 days', {since: day(-29)}],
    ['Yesterday', {since: day(-1), until: day(0)}],
    ['This week', {since: day(monday)}],
    ['Last week', {since: day(monday - 7), until: day(monday)}],
    ['This month', {since: month(0)}],
    ['Last month', {since: month(-1), until: month(0)}],
  ];
}

/** An age (`3d`), a day, a month, or two of them round `..` with either left out. */
export function typedRange(text: string): Range | undefined {
  const [from = '', to = /^\d+[a-z]$/.test(from) ? '' : from] = text.split('..').map((part) => part.trim());
  if (!/^\d/.test(from || to)) return undefined;
  try {
    return {
      since: from ? requireMoment('since', from, 'start') : undefined,
      until: to ? requireMoment('until', to, 'end') : undefined,
    };
  } catch {
    // Half a date is normal while it is typed.
    return undefined;
  }
}

export function rangeName({since, until}: Range): string | undefined {
  const [first, last] = [since, until && until - 1].map((at) => (at === undefined ? undefined : localDay(at)));
  if (first && last) return first === last ? first : `${first} to ${last}`;
  return first ? `since ${first}` : last && `until ${last}`;
}
