import {type Problem} from '../base/input-error.js';
import {type Handler} from './hooks/handlers.js';

/** A skill, a custom command or a subagent type: a Markdown file with frontmatter. */
export type Definition = {
  readonly kind: 'skill' | 'command' | 'agent';
  /** As the client calls it: `plugin:name` inside a plugin, `folder:name` for a command in a subfolder. */
  readonly name: string;
  /** Another name that calls it: a skill answers both to its folder's name and to the one in its frontmatter. */
  readonly alias?: string;
  readonly scope: 'managed' | 'user' | 'project' | 'plugin';
  readonly file: string;
  readonly pluginRoot?: string;
};

export type DisabledHandler = Handler & {
  /** Such as `settings.json sets disableAllHooks`. */
  readonly offBecause?: string;
};

export type SettingsProblem = Problem & {
  /** The way to the wrong value. */
  readonly keys?: ReadonlyArray<string | number>;
  /** The client takes nothing from the file, for this one fault. */
  readonly refusesFile?: boolean;
};

type Period = {readonly setting: string; readonly days: number};

/** How a client deletes the transcripts in a folder once they have not been written to for a period. */
export type CleanUp = {
  readonly folder: string;
  readonly period: Period;
  /** Sessions that were started another way; null where they are kept for ever. */
  readonly byEntrypoint: Readonly<Record<string, Period | null>>;
};

/** A client's set-up today, as a session started in one folder would see it. */
export type Configuration = {
  /** The project's folder, when it is on this machine. */
  readonly localRoot?: string;
  /** The client's folders that apply, such as the user's and the project's `.claude`. */
  readonly homes?: readonly string[];
  /** The handlers that would run. */
  readonly handlers: readonly Handler[];
  /** Handlers that a setting switches off, or whose file the client refuses. */
  readonly disabled: readonly DisabledHandler[];
  /** Why a hook that the user added now would not run. */
  readonly hooksOffBecause?: string;
  readonly definitions: readonly Definition[];
  readonly cleanupPeriodDays: number;
  readonly cleanUp?: CleanUp;
  readonly problems: readonly SettingsProblem[];
};

export type ConfigurationOptions = {
  /** Claude Code's config folders, in place of the user's. */
  readonly configFolders?: readonly string[];
  readonly managedFolder?: string;
  /** Extra settings files, as Claude Code's `--settings` takes them. */
  readonly settingsFiles?: readonly string[];
  /** Maps a logged `cwd` to where that project is now. */
  readonly projectFolders?: Readonly<Record<string, string>>;
};

export const NO_CONFIGURATION: Configuration = {
  handlers: [],
  disabled: [],
  definitions: [],
  cleanupPeriodDays: 30,
  problems: [],
};
