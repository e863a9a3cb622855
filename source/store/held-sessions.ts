import {type LiveReader} from './live-reader.js';

/** The sessions that this thread keeps in memory, by id. Jobs use them rather than read the logs again. */
export const heldSessions = new Map<string, LiveReader>();

/** A smaller session is read again sooner than the screen could tell. */
export const WORTH_HOLDING_BYTES = 4 * 2 ** 20;
