import {type JsonObject} from '../base/files/json.js';
import {type LineFilter, type Position} from '../base/files/lines.js';
import {type Action} from './action.js';
import {type Configuration, type ConfigurationOptions} from './configuration.js';
import {type Conventions} from './conventions.js';
import {type Body, type Client} from './entry.js';
import {type FileRole, type LogFile, type NamedFile, type Placement} from './log-file.js';
import {type RunningClient} from './running.js';
import {type Remedies} from './remedies.js';

export type Folder = {
  /** Its path, split at each separator. */
  readonly parts: readonly string[];
  readonly has: (name: string) => boolean;
};

export type SettingsReader = {
  forProject(project: string | undefined, configFolder?: string): Promise<Configuration>;
};

export type HookedCall = Pick<Body<'call'>, 'name' | 'input'> & {
  readonly action: Action;
  readonly result?: Pick<Body<'result'>, 'isError' | 'refusal' | 'isRefusedLate' | 'isAbandoned' | 'exitCode'>;
};

/** When a client fires its hooks. */
export type HookRules = {
  readonly events: ReadonlySet<string>;
  /** The name that hooks know a call's tool by; undefined for a call that fires none. */
  readonly toolName: (call: HookedCall) => string | undefined;
  /** Every name under which a matcher meets a tool, its own first. */
  readonly aliases: (name: string) => string[];
  readonly eventsOfCall: (call: HookedCall) => string[];
  /** A compaction's summary is written by an agent, whose end fires SubagentStop. */
  readonly compactsWithAgent?: boolean;
  /** Whether an event fires in a subagent of this type. Without the rule, all do. */
  readonly firesInAgent?: (event: string, agentType: string) => boolean;
  /** A matcher may list names with commas, spaces and hyphens. */
  readonly allowsCommas?: boolean;
};

/** What every command knows of a client. It must stay cheap to load: schemas and classifiers go in its `LogReader`. */
export type Format = {
  readonly client: Client;
  /** The client's name in a sentence. */
  readonly title: string;
  /** The folders to read when no path is given. They need not exist. */
  readonly roots: () => string[];
  /** Read with them, and not worth naming to a user who has no logs. */
  readonly sideRoots: () => string[];
  /** Tells files by name: null for one of the client's that is no log, undefined for one that it does not know. */
  readonly rolesIn: (folder: Folder) => (name: string) => FileRole | null | undefined;
  /** The other files and folders of a file's session, for a file that was named on its own. */
  readonly companionsOf: (file: NamedFile) => string[];
  readonly resume: (sessionId: string, isFork: boolean) => {command: string; args: string[]};
  readonly openSettings: (options: ConfigurationOptions) => Promise<SettingsReader>;
  readonly conventions?: Conventions;
  /** A fork's copy of its origin gives no ids of the origin's, so only a copy of a whole log repeats any. */
  readonly forksShareNoIds?: boolean;
  readonly hookRules: HookRules;
  readonly remedies: () => Promise<Remedies>;
  /** The client's processes, where it keeps a note of them. */
  readonly running?: (configFolders?: readonly string[]) => RunningClient[];
  /** Whether `running` would list this session if it were live, so that its absence means that it has ended. */
  readonly wouldReport?: (session: {readonly version?: string; readonly configFolder?: string}) => boolean;
};

/** How much of a log a reader needs: what its cost rests on, or all that gives an entry. */
export type Depth = 'usage' | 'conversation';

/**
 * Spares a reader the parsing of lines that it does not need. Given a whole line, it answers null to skip it, the
 * wanted part of its record, or undefined to have it read in the usual way.
 */
export type Skimmer = LineFilter & ((bytes: Buffer) => JsonObject | null | undefined);

/** Turns the records of one file into entries, in order. Started mid-file with no state, it must give the same text. */
export type Classifier = {
  classify(record: JsonObject, position: Position): Body[];
  /** What it remembers of earlier lines, as JSON. A caller may keep it: later lines do not change it. */
  readonly state: unknown;
};

/** The half of a format that opens files. */
export type LogReader = {
  /** Whether a record shows its file to be this client's. */
  readonly recognises: (record: JsonObject) => boolean;
  /** `proof` spares opening the file. A `hint` holds unless a record shows the file to be another client's. */
  readonly trustInName: (file: LogFile) => 'proof' | 'hint' | undefined;
  /** Whose the file is. It reads a few lines at most, of this file or of one near it. */
  readonly place: (file: LogFile) => Omit<Placement, 'client'>;
  /** `state` is an earlier classifier's, when reading goes on where that one stopped. */
  readonly classifier: (file: LogFile, state: unknown) => Classifier;
  /** The client sometimes writes two records on one line. */
  readonly joinsRecords?: boolean;
  /** What a `meta` file says. */
  readonly describe?: (meta: JsonObject) => Body;
  /** What a line of a `text` file means. */
  readonly classifyText?: (line: string) => Body[];
  /** The `usage` depth keeps the lines that name the project, so a file's opening need not be read in full. */
  readonly skimsProject?: boolean;
  /** A depth with no skimmer is read in full. */
  readonly skimmer?: (depth: Depth, file: LogFile) => Skimmer | undefined;
};
