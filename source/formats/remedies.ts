/** The exact changes that remove something from a client's set-up, each as a sentence for its user. */
export type Remedies = {
  readonly removeServer: (server: string) => string;
  readonly disablePlugin?: (plugin: string) => string;
  readonly hideSkill?: (file: string) => string;
  readonly trimInstructions: (file: string) => string;
  /** `place` is the settings file, or words for it. A hook that never blocks or adds context can run in the background. */
  readonly speedUpHook: (place: string, canRunInBackground: boolean) => string;
  readonly allowCall?: (tool: string, command: string | undefined) => string;
};
