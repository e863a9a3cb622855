import {inHome, SESSION, writeLines} from '../support/world.js';

/** A synthetic status file. Its process is the test's own, unless the fields name another. */
export function writeStatus(fields: Record<string, unknown>, name = process.pid): string {
  const status = {pid: process.pid, sessionId: SESSION, statusUpdatedAt: Date.now(), ...fields};
  return writeLines(inHome('.claude', 'sessions', `${name}.json`), [status]);
}
