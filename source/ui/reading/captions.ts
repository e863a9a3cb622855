import {safeLine, takeWidth, widthOf} from '../../base/text/terminal-text.js';
import {localTime} from '../../base/time.js';
import {span, type Span} from '../line.js';

export const timeSpan = (at: number | undefined): Span => span(at === undefined ? '' : localTime(at), 'muted');

/** A path as a safe line of at most `width` cells. It loses its start, which says the least. */
export function pathEnd(path: string, width: number): string {
  const whole = safeLine(path.slice(-1000));
  if (widthOf(whole) <= width) return whole;
  const reversed = (text: string): string => [...text].reverse().join('');
  return `…${reversed(takeWidth(reversed(whole), width - 1))}`;
}
