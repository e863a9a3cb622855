export const PART_KINDS = [
  'system',
  'tools',
  'mcp',
  'skills',
  'instructions',
  'hook',
  'prompt',
  'reply',
  'result',
  'other',
] as const;

export type PartKind = (typeof PART_KINDS)[number];

/** Text that the client put into the model's context by itself. */
export type SentPart = {
  readonly kind: PartKind;
  /** The file, server, skill or listing. Parts with one name are totalled together. */
  readonly name: string;
  /** Which of the name's tools or blocks it is. */
  readonly item?: string;
  readonly text: string;
  /** The skills of a listing, each with the length of its line. */
  readonly listed?: ReadonlyArray<readonly [name: string, characters: number]>;
};

export type SentBodies = {
  sent: {
    parts: SentPart[];
    /** The parts open every request from now on, in place of those that filled this slot before. */
    slot?: 'system' | 'tools';
    /** A second account of the slot, which serves only until there is a first. */
    isFallback?: boolean;
    /** MCP servers that are configured and did not start. */
    failedServers?: Array<{name: string; error: string}>;
  };
};
