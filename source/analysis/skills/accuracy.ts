import {type Source} from '../../formats/entry.js';
import {tally, type Counts} from '../episodes/episode.js';

/** What was recommended for one prompt, and what was then activated. */
export type Trial = {
  readonly recommended: readonly string[];
  /** Each skill's source. */
  readonly activated: ReadonlyMap<string, string>;
  readonly at?: number;
  readonly source: Pick<Source, 'file' | 'line'>;
  readonly sessionId?: string;
  readonly promptId?: string;
  readonly turn?: number;
};

export type SkillPrecision = {readonly skill: string; recommended: number; activated: number};

export type Accuracy = {
  /** Prompts with a recommendation: each is a match or a miss. */
  readonly prompts: number;
  readonly matches: number;
  readonly misses: number;
  readonly matchRate: number | null;
  /** Prompts that activated a skill when none was recommended. They are outside the rate. */
  readonly unrecommended: number;
  readonly skills: ReadonlyArray<SkillPrecision & {readonly precision: number}>;
  readonly bySource: Counts;
  /** Those with a recommendation, newest first. */
  readonly trials: readonly Trial[];
};

/** A plugin's skill is called with or without its prefix. */
export const isSameSkill = (a: string, b: string): boolean => a === b || a.endsWith(`:${b}`) || b.endsWith(`:${a}`);

const wasActivated = (skill: string, {activated}: Trial): boolean =>
  [...activated.keys()].some((name) => isSameSkill(name, skill));

export const isMatch = (trial: Trial): boolean => trial.recommended.some((skill) => wasActivated(skill, trial));

export function accuracyOf(all: readonly Trial[]): Accuracy {
  const trials = all.filter(({recommended}) => recommended.length > 0).sort((a, b) => (b.at ?? 0) - (a.at ?? 0));
  const skills = new Map<string, SkillPrecision>();
  for (const trial of trials) {
    for (const skill of trial.recommended) {
      const figures = skills.getOrInsertComputed(skill, () => ({skill, recommended: 0, activated: 0}));
      figures.recommended++;
      if (wasActivated(skill, trial)) figures.activated++;
    }
  }
  const matches = trials.filter(isMatch).length;
  return {
    prompts: trials.length,
    matches,
    misses: trials.length - matches,
    matchRate: trials.length > 0 ? matches / trials.length : null,
    unrecommended: all.filter(({recommended, activated}) => recommended.length === 0 && activated.size > 0).length,
    skills: [...skills.values()]
      .map((figures) => ({...figures, precision: figures.activated / figures.recommended}))
      .sort((a, b) => b.recommended - a.recommended),
    bySource: tally(all.flatMap(({activated}) => [...activated.values()])),
    trials,
  };
}

const RECENT_MISSES = 10;

export const recentMisses = ({trials}: Accuracy): Trial[] =>
  trials.filter((trial) => !isMatch(trial)).slice(0, RECENT_MISSES);
