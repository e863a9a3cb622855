import {type Position} from '../base/files/lines.js';
import {describeError, errorCode} from '../base/input-error.js';
import {EntryReader} from '../formats/entry-reader.js';
import {type Entry} from '../formats/entry.js';
import {placed, type LogFile, type Placement} from '../formats/log-file.js';
import {placementOf} from '../formats/placement.js';
import {entriesBySession, problemWith} from './file-entries.js';
import {hasOnlyGrown, sealOf, type Seal} from './seal.js';

/** Where one session's lines lie in a file that several share. Others' lines may lie between them. */
export type Slice = {
  readonly from: Position;
  /** The offset at which its last line starts. */
  readonly to: number;
  /** Stays the same while the file gains only other sessions' lines. */
  readonly version: string;
};

/** Whose a file is, for one whose path does not say. */
export type FileOwners = {
  /** Absent for a file that cannot be read. */
  readonly placement?: Placement;
  readonly problem?: string;
  /** The system refused to read it, and may not next time. */
  readonly isFailed?: boolean;
  readonly slices?: ReadonlyArray<readonly [sessionId: string, slice: Slice]>;
  /** How to go on through a shared file after it has grown. `origin` is its version when it was last read whole. */
  readonly resume?: {readonly from: Position; readonly origin: string; readonly seal?: Seal};
};

const positionOf = ({offset, line}: Position): Position => ({offset, line});

function sliced(file: LogFile, before: FileOwners | undefined): FileOwners {
  const resumed = hasOnlyGrown(file, before?.resume?.seal) ? before : undefined;
  const origin = resumed?.resume!.origin ?? file.version;
  const reader = new EntryReader(file, {from: resumed && {position: resumed.resume!.from}});
  // Only where each line lies is kept, so a large file takes little memory.
  const lines: Entry[] = [];
  const note = ({kind, session, offset, line}: Entry): number => lines.push({kind, session, offset, line} as Entry);
  for (const entries of reader.read()) entries.forEach(note);
  if (reader.tail) note(reader.tail);

  const slices = new Map(resumed?.slices);
  for (const [id, own] of entriesBySession(file, lines)) {
    const {offset: to, kind} = own.at(-1)!;
    slices.set(id, {from: slices.get(id)?.from ?? positionOf(own[0]!), to, version: `${origin} ${to} ${kind}`});
  }
  // A bad line belongs to the session of the line before it, so reading goes on from the last good one.
  const last = lines.findLast(({kind}) => kind !== 'unread');
  const resume = last && {from: positionOf(last), origin, seal: sealOf(file, reader.state.position.offset)};
  return {problem: problemWith(file, lines), slices: [...slices], resume};
}

/** `before` is the answer for an earlier version of the file. */
export function ownersOf(file: LogFile, before?: FileOwners): FileOwners {
  try {
    const placement = placementOf(file);
    return {placement, ...(placement.sessionId === undefined && sliced(placed(file, placement), before))};
  } catch (error) {
    const code = errorCode(error);
    return {problem: code === 'ENOENT' ? undefined : describeError(error), isFailed: code !== undefined};
  }
}
