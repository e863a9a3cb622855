import {type HookOrigin} from './hook-map.js';

/** Stands for the script of a trace that names no command. */
export const UNNAMED_SCRIPT = '(script not recorded)';

/** Stands for the event of the runs that an episode file counts. */
export const EPISODE_EVENT = '(event not recorded)';

export type ScriptFacts = {
  readonly event: string;
  readonly script: string;
  /** With its secrets masked. */
  readonly command: string;
  /** What people are shown, where that is not the script's name. */
  readonly label?: string;
  readonly origin?: HookOrigin;
  readonly isAsync?: boolean;
  readonly plugin?: string;
  /** Its inferred runs are guesses, unless another session shows that it was in place by then. */
  readonly isGuess?: boolean;
  /** When a record, or the recorder's note, first showed it in this session. */
  seenAt?: number;
};

/** Counts that are nearly always zero. */
export type Incidents = {blocks?: number; errors?: number; timeouts?: number; contextBytes?: number};

/** One script under one matcher on one day. A tuple, because a report parses tens of thousands. */
export type Tally = [
  script: number,
  matcher: string,
  day: string,
  observed: number,
  inferred: number,
  addedMs: number,
  durations: number[],
  incidents?: Incidents,
];

export type HookTallies = {
  readonly scripts: readonly ScriptFacts[];
  readonly tallies: readonly Tally[];
  /** Set when there are guesses. */
  readonly endedAt?: number;
  /** The events that an event log listened for; `*` where a debug log would have shown any run. */
  readonly watched?: readonly string[];
};
