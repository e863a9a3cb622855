import {type SentBodies} from './sent.js';

export type Tokens = {
  readonly input: number;
  readonly output: number;
  readonly cacheRead: number;
  readonly cacheWrite: number;
};

/** What one model was asked to do for one API response, or for several. */
export type Charge = Tokens & {
  readonly model: string;
  /** The part of `cacheWrite` that is kept for an hour. */
  readonly cacheWriteHour?: number;
  readonly webSearches?: number;
  readonly isFast?: boolean;
  readonly isUsOnly?: boolean;
  /** A sum over several requests, so its size says nothing about long-context rates. */
  readonly isSum?: boolean;
  /** The client's own figure, or this charge's share of it. */
  readonly costUsd?: number;
};

/** The entries that tell of tokens, what they were spent on, and their cost. */
export type UsageBodies = SentBodies & {
  usage: {
    messageId: string;
    charges: Charge[];
    /** The provider's id for the request. */
    providerRequestId?: string;
    /** The output count is the one from the start of the response. */
    isUnfinished?: boolean;
    /** The record says why the response ended. */
    isFinal?: boolean;
    /** The record holds a tool call, so results may come before the response's next record. */
    hasCall?: boolean;
    /** The session that made the request, where the record says that it is a fork's copy. */
    copiedFrom?: string;
    /** The copy was made by a branch, whose total starts from zero. A fork's carries its parent's on. */
    isBranched?: boolean;
    /** The session that the record names as its own. Older releases leave the original's in a copy. */
    madeIn?: string;
  };
  /** The client's running total, with one charge for each model. */
  total: {
    charges: Charge[];
    /** When the count began. Resumes and forks carry it on, with the total. */
    since?: number;
    /** How long the processes that it counts have run, in all. */
    runningMs?: number;
  };
};

/** The tokens that the model was sent. */
export const promptTokens = ({input, cacheRead, cacheWrite}: Tokens): number => input + cacheRead + cacheWrite;
export const tokenTotal = (tokens: Tokens): number => promptTokens(tokens) + tokens.output;
