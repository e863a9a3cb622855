/** `isBareReply` is set for a subagent that no call started and whose log holds nothing but one reply. */
export type AgentSigns = {readonly id: string; readonly prompt?: string; readonly isBareReply: boolean};

/** What a client's habits say of a session, beyond what any one record does. */
export type Conventions = {
  /** The folder for output that was too long for a log, told from the log's path alone. */
  readonly spillFolder: (sessionId: string, logPath: string) => string | undefined;
  /** Why the client started this subagent for itself, if it did. */
  readonly internalPurpose: (agent: AgentSigns) => string | undefined;
};
