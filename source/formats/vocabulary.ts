/** The names that are built into a client, against which `doctor` checks hooks and skills. */
export type Vocabulary = {
  /** Tools as a matcher sees them. */
  readonly tools: readonly string[];
  /** The events whose matcher is tested against one of a few fixed words. */
  readonly matcherValues: Readonly<Record<string, readonly string[]>>;
  /** Skills that ship inside the client, and so lie in no folder. */
  readonly skills: readonly string[];
  /** Whether a handler that is configured twice, letter for letter, runs only once. */
  readonly mergesIdenticalHooks: boolean;
  /** Whether a session that was started this way had nobody at a terminal. */
  readonly isHeadless: (entrypoint: string) => boolean;
  /** Whether a failed skill call's result says that there is no such skill. */
  readonly isUnknownSkill: (result: string) => boolean;
  /** The variables that hold the project's and the plugin's folder in a hook command. */
  readonly projectVariable?: string;
  readonly pluginVariable: string;
};
