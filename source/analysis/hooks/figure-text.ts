import {formatDuration} from '../../base/text/format.js';
import {type HookFigures} from './hook-rows.js';

/** How many of the runs the times rest on, where that is not all of them. */
export const timedText = ({durations: {length}, observed, inferred}: HookFigures): string =>
  length > 0 && length < observed + inferred ? String(length) : '';

export const addedText = ({addedMs, untimedRuns}: HookFigures): string =>
  addedMs > 0 ? formatDuration(addedMs) + (untimedRuns > 0 ? '+' : '') : '';

export const GUESS_HEADING = 'Only guessed, from settings that are newer than the sessions';

/** What a reader must know about the figures in a total that are not exact. */
export const figureNotes = ({inferred, inferredFromNewerSettings, untimedRuns, addedMs}: HookFigures): string[] => [
  ...(inferred > 0 ? ['~ inferred: the hook was in place and its event fired, but no run was logged'] : []),
  ...(inferredFromNewerSettings > 0 ? ['? guessed from newer settings, and not counted'] : []),
  ...(addedMs > 0 && untimedRuns > 0 ? ['+ more than this: some runs were not timed'] : []),
];
