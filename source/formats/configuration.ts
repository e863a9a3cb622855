import {type Problem} from '../base/input-error.js';
import {type Handler} from './hooks/handlers.js';

/** A skill, a custom command or a subagent type: a Markdown file with frontmatter. */
export type Definition = {
  readonly kind: 'skill' | 'command' | 'agent';
  /** As Claude Code calls it: `plugin:name` inside a plugin, `folder:name` for a command in a subfolder. */
  readonly name: string;
  readonly scope: 'user' | 'project' | 'plugin';
  readonly file: string;
  readonly pluginRoot?: string;
};

/** Today's Claude Code set-up, as a session started in one folder would see it. */
export type Configuration = {
  /** The project's folder, when it is on this machine. */
  readonly localRoot?: string;
  /** The handlers that would run. */
  readonly handlers: readonly Handler[];
  /** Handlers switched off by `disableAllHooks` or `allowManagedHooksOnly`. */
  readonly disabled: readonly Handler[];
  readonly definitions: readonly Definition[];
  readonly cleanupPeriodDays: number;
  readonly problems: readonly Problem[];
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
