import {type Row} from '../../session/model.js';

export type Activation = {
  readonly skill: string;
  readonly source: 'tool' | 'typed';
  /** The call was refused or named no installed skill, so nothing was activated. */
  readonly isFailed: boolean;
  readonly row: Row;
};

function addActivations(rows: readonly Row[], activations: Activation[]): Activation[] {
  for (const row of rows) {
    if (row.kind === 'tool') {
      const {action, result, inner} = row.call;
      // A client with no skill tool has the model read the skill's file through the shell.
      const skill = action.kind === 'skill' || action.kind === 'shell' ? action.skill : undefined;
      if (skill) activations.push({skill, source: 'tool', isFailed: result?.isError ?? false, row});
      if (inner) addActivations(inner, activations);
    } else if (row.kind === 'prompt' && row.isSkill && row.command) {
      activations.push({skill: row.command, source: 'typed', isFailed: false, row});
    } else if (row.kind === 'notice' && row.topic === 'skill' && row.from === 'user' && row.label) {
      activations.push({skill: row.label, source: 'typed', isFailed: false, row});
    }
  }
  return activations;
}

/** Skills that the model called or the user typed. A built-in command has no body, and is not one. */
export const activationsIn = (rows: readonly Row[]): Activation[] => addActivations(rows, []);

export type UsedSkill = Pick<Activation, 'skill' | 'source'>;

/** The activations that worked, as plain JSON. */
export const usedSkills = (rows: readonly Row[]): UsedSkill[] =>
  activationsIn(rows).flatMap(({skill, source, isFailed}) => (isFailed ? [] : {skill, source}));
