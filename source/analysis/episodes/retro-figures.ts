import {type JudgedEpisode} from './episode-set.js';
import {type Bucket, type Factor} from './factors.js';

export type ScriptFigures = {
  readonly script: string;
  /** What people are shown. */
  readonly label: string;
  observed: number;
  inferred: number;
  blocks: number;
  errors: number;
  /** It was seen to block, or is one of the named. */
  enforcesDiscipline: boolean;
  readonly episodes: JudgedEpisode[];
};

/** What a retrospective counts, before anything is concluded from it. */
export type RetroFigures = {
  /** Every analysed episode. */
  readonly all: Bucket;
  readonly v1Skipped: number;
  readonly observerErrors: number;
  readonly factors: readonly Factor[];
  /** Most runs first. */
  readonly scripts: readonly ScriptFigures[];
  /** Missed activations by node, and the router's suggestions by skill. */
  readonly missed: readonly Bucket[];
  readonly suggested: readonly Bucket[];
};
