export type Tokens = {
  readonly input: number;
  readonly output: number;
  readonly cacheRead: number;
  readonly cacheWrite: number;
};

/** What one model was asked to do for one API response. */
export type Charge = Tokens & {
  readonly model: string;
  /** The part of `cacheWrite` that is kept for an hour. */
  readonly cacheWriteHour?: number;
  readonly webSearches?: number;
  readonly isFast?: boolean;
  readonly isUsOnly?: boolean;
};

/** The entries that tell of tokens and cost. */
export type UsageBodies = {
  usage: {messageId: string; charges: Charge[]};
};
