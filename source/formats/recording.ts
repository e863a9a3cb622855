import {type JsonObject} from '../base/files/json.js';

export const INSTALL_SCOPES = ['user', 'project', 'local'] as const;
export type InstallScope = (typeof INSTALL_SCOPES)[number];

/** Every client names a session's transcript by a UUID. */
export const SESSION_FILE = /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}\.jsonl$/i;

/** One of a client's files or folders, and the name of its copy inside the run folder. */
export type Copy = {readonly source: string; readonly name: string};

export type SessionFiles = {
  /** The transcript that the event is about. */
  readonly transcript: Copy;
  /** What belongs to it, and is deleted with it by the client's clean-up. */
  readonly files: readonly Copy[];
  readonly folders: readonly Copy[];
};

/** A hook's input. */
export type Payload = {readonly name: string; readonly field: (name: string) => string | undefined};

/** What the recorder and its installer know of a client. Hooks load it, so it must import little. */
export type Recording = {
  /** What `install` registers: the events on which a silent hook changes nothing. */
  readonly events: readonly string[];
  /** The file that holds a scope's hooks, for a session in the current folder; none if the client lacks that scope. */
  readonly settingsFile: (scope: InstallScope) => string | undefined;
  /** The fields of a handler that runs `node` with these arguments. */
  readonly handler: (args: readonly string[], event: string) => JsonObject;
  /** What the user must still do after `install`. */
  readonly afterInstall?: string;
  /** What to copy for an event; nothing when it names no transcript. */
  readonly sessionFiles: (event: Payload) => SessionFiles | undefined;
  /** A session's transcript by its id alone. */
  readonly findTranscript?: (sessionId: string) => string | undefined;
  /** The session's files that take a search to find. `eventsNamed` reads the events that the run has logged. */
  readonly findMore: (
    transcript: string,
    sessionId: string,
    eventsNamed: (name: string) => Payload[],
  ) => Promise<Copy[]>;
};

export const payloadOf = (fields: JsonObject): Payload => {
  const field = (name: string): string | undefined => (typeof fields[name] === 'string' && fields[name]) || undefined;
  return {name: field('hook_event_name') ?? 'unknown', field};
};
