import {type ProcessState} from '../base/processes.js';

/** What a client says of itself while it runs. A client that was killed leaves its last word behind. */
export type RunningClient = {
  readonly sessionId: string;
  readonly pid: number;
  readonly process: ProcessState;
  /** `dialog` is a menu of the client's own, which the user may have opened. Absent when it gives none that we know. */
  readonly status?: 'working' | 'waiting' | 'dialog' | 'idle';
  /** The client's words for what it waits for. */
  readonly waitingFor?: string;
  /** When the status last changed. */
  readonly since?: number;
  /** The id of its tmux pane, such as `%3`. */
  readonly tmuxPane?: string;
};
