import {Transform} from 'ink';
import {type ReactNode} from 'react';

/**
 * Painted lines that already fit. Ink measures text on every frame and keeps each string for ever, so it is given
 * blanks to lay out, and the lines only as it writes.
 */
export function Lines({lines}: {readonly lines: readonly string[]}): ReactNode {
  return <Transform transform={(_, index) => lines[index] ?? ''}>{lines.map(() => ' ').join('\n')}</Transform>;
}
