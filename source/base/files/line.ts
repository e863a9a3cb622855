/** A place in a file: its byte offset, and the number (from 1) of the line that holds it. */
export type Position = {readonly offset: number; readonly line: number};
export const FILE_START: Position = {offset: 0, line: 1};

export type Line = Position & {
  /** Valid only until the next line is taken. Absent when the line is longer than the limit. */
  readonly bytes: Buffer | undefined;
  /** The offset just past the line and its newline. */
  readonly end: number;
  /** The number of the line that `end` is on, where that is not simply the next. */
  readonly endLine?: number;
  /** False for a last line with no newline, which may still be being written. */
  readonly isTerminated: boolean;
};
