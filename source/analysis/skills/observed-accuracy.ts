import {type SessionFacet} from '../history.js';
import {accuracyOf, isMatch, isSameSkill, type Accuracy, type Trial} from './accuracy.js';
import {type Tally} from './inventory.js';

/** How often one hook's advice to use one skill was followed. */
export type HookAdvice = {
  readonly hook: string;
  readonly skill: string;
  readonly activated: number;
  /** The turns in which it was given, newest first. */
  readonly trials: readonly Trial[];
};

export type ObservedAccuracy = Accuracy & {readonly hooks: readonly HookAdvice[]};

/** Absent where no hook recommended a skill. */
export function observedAccuracy(
  sessions: ReadonlyArray<SessionFacet<'skillAdvice'>>,
  skills: readonly Tally[],
): ObservedAccuracy | undefined {
  const isKnown = (name: string): boolean =>
    skills.some((skill) => isSameSkill(skill.name, name) || skill.alias === name);
  const turns = sessions.flatMap(({sessionId, value}) =>
    value.map(({advice: all, activations, turn, at, source}) => {
      const advice = all.filter(({skill, isUnsure}) => !isUnsure || isKnown(skill));
      const recommended = [...new Set(advice.map(({skill}) => skill))];
      const activated = new Map(activations.map((use) => [use.skill, use.source]));
      return {advice, trial: {recommended, activated, turn, at, source, sessionId}};
    }),
  );
  const advised = turns.filter(({advice}) => advice.length > 0).sort((a, b) => (b.trial.at ?? 0) - (a.trial.at ?? 0));
  if (advised.length === 0) return undefined;
  const single = advised.flatMap(({advice, trial}) =>
    advice.map(({hook, skill}) => ({hook, skill, trial: {...trial, recommended: [skill]}})),
  );
  const hooks = [...Map.groupBy(single, ({hook, skill}) => `${hook} ${skill}`).values()].map((own): HookAdvice => {
    const trials = own.map(({trial}) => trial);
    return {hook: own[0]!.hook, skill: own[0]!.skill, activated: trials.filter(isMatch).length, trials};
  });
  return {
    ...accuracyOf(advised.map(({trial}) => trial)),
    hooks: hooks.sort((a, b) => b.trials.length - a.trials.length),
  };
}
