/** What an event does besides being logged. */
export type Duties = {
  /** Copy the session's files before the hook returns. */
  readonly copies?: boolean;
  /** The rest happens in the background. Copy them again, once the client has finished writing. */
  readonly settles?: boolean;
  readonly notesHandlers?: boolean;
  /** Copy what other sessions wrote after their last event. */
  readonly catchesUp?: boolean;
};

const END_OF_TURN: Duties = {copies: true, settles: true, notesHandlers: true, catchesUp: true};

export const DUTIES: ReadonlyMap<string, Duties> = new Map([
  ['SessionStart', {notesHandlers: true, catchesUp: true}],
  ['ConfigChange', {notesHandlers: true}],
  ['Stop', END_OF_TURN],
  ['StopFailure', END_OF_TURN],
  ['Interrupt', END_OF_TURN],
  ['SubagentStop', {copies: true, settles: true}],
  ['PreCompact', {copies: true}],
  // The client writes its own total of the cost after this event.
  ['SessionEnd', {copies: true, settles: true, catchesUp: true}],
]);
