import {firstIndexWhere} from '../../base/collections.js';
import {type HookRun} from './hook-run.js';
import {fitsStars} from './stars.js';

/** When a run ended, in any unit that orders the runs that are compared. */
export type Clock = (run: HookRun) => number | undefined;

type Likeness = (recorded: HookRun, line: HookRun) => boolean;

/** A record with an exit code and a time is written as its run ends. Others wait for the slowest hook beside it. */
const PROMPT_RECORD_MS = 2000;
const LATE_RECORD_MS = 600_000;
const LATE_LINE_MS = 100;
const DURATION_TOLERANCE_MS = 30;
/** More lines than any firing has, which keeps matching linear. */
const MOST_LINES_COMPARED = 200;

const durationGap = (a: HookRun, b: HookRun): number =>
  a.durationMs === undefined || b.durationMs === undefined ? 0 : Math.abs(a.durationMs - b.durationMs);

/** A transcript keeps a command's variables for the plugin and the project, where a debug log has their values. */
export const isSameCommand = (written: string, expanded: string): boolean =>
  written === expanded ||
  (written.includes('$') && fitsStars(written.replace(/\$\{?\w*(?:PLUGIN|PROJECT)_\w+\}?/g, '*'), expanded));

const sharesCommand: Likeness = (recorded, line) =>
  recorded.command !== undefined && line.command !== undefined && isSameCommand(recorded.command, line.command);

/** For a record that has a status message in place of its command, and for a record or a line that has no command. */
const endsAlike: Likeness = (recorded, line) => {
  if (/^https?:/.test(recorded.command ?? '') && line.command) return false;
  if (recorded.exitCode !== undefined && line.exitCode !== undefined && recorded.exitCode !== line.exitCode)
    return false;
  if (line.outcome === 'started') return recorded.command !== undefined && recorded.durationMs === undefined;
  if (recorded.command === undefined && recorded.outcome === 'ok') return Boolean(recorded.context && line.context);
  const ending = ({outcome}: HookRun): string => (outcome === 'timeout' ? 'cancelled' : outcome);
  const isSameEnding = ending(recorded) === ending(line) || (recorded.exitCode === 0 && line.exitCode === 0);
  return isSameEnding && durationGap(recorded, line) <= DURATION_TOLERANCE_MS;
};

/** For the lines of a debug log or a stream, which name no firing, the recorded runs that they repeat. */
export function sameRuns(recorded: readonly HookRun[], lines: readonly HookRun[], clock: Clock): Map<HookRun, HookRun> {
  const timed = lines.filter((line) => clock(line) !== undefined).sort((a, b) => clock(a)! - clock(b)!);
  const byEvent = Map.groupBy(timed, ({event}) => event);
  const repeats = new Map<HookRun, HookRun>();

  const closestLine = (run: HookRun, at: number, isAlike: Likeness): HookRun | undefined => {
    const ofEvent = byEvent.get(run.event) ?? [];
    const end = firstIndexWhere(ofEvent, (line) => clock(line)! > at + LATE_LINE_MS);
    const reach = run.exitCode !== undefined && run.durationMs !== undefined ? PROMPT_RECORD_MS : LATE_RECORD_MS;
    const distance = (line: HookRun): number =>
      Math.abs(clock(line)! - at) + 5 * durationGap(run, line) + (line.stdout === run.stdout ? 0 : 50);
    let closest: HookRun | undefined;
    for (const line of ofEvent.slice(Math.max(0, end - MOST_LINES_COMPARED), end)) {
      const isSameName = line.name === run.name || line.name === line.event || run.name === run.event;
      if (clock(line)! < at - reach || repeats.has(line) || !isSameName || !isAlike(run, line)) continue;
      if (!closest || distance(line) < distance(closest)) closest = line;
    }
    return closest;
  };

  let unmatched = recorded.filter((run) => clock(run) !== undefined);
  for (const isAlike of [sharesCommand, endsAlike]) {
    unmatched = unmatched.filter((run) => {
      const line = closestLine(run, clock(run)!, isAlike);
      if (line) repeats.set(line, run);
      return !line;
    });
  }
  return repeats;
}
