import {type Row} from '../../session/model.js';

export type Activation = {
  readonly skill: string;
  readonly source: 'tool' | 'typed';
  /** The call was refused or named no installed skill, so nothing was activated. */
  readonly isFailed: boolean;
  readonly row: Row;
};

/** Skills that the model called or the user typed. A built-in command has no body, and is not one. */
export function activationsIn(rows: readonly Row[]): Activation[] {
  const activations: Activation[] = [];
  for (const row of rows) {
    if (row.kind === 'prompt' && row.isSkill && row.command) {
      activations.push({skill: row.command, source: 'typed', isFailed: false, row});
    } else if (row.kind === 'tool' && row.call.action.kind === 'skill' && row.call.action.skill) {
      const {action, result} = row.call;
      activations.push({skill: action.skill, source: 'tool', isFailed: result?.isError ?? false, row});
    }
  }
  return activations;
}

export type UsedSkill = Pick<Activation, 'skill' | 'source'>;

/** The activations that worked, as plain JSON. */
export const usedSkills = (rows: readonly Row[]): UsedSkill[] =>
  activationsIn(rows).flatMap(({skill, source, isFailed}) => (isFailed ? [] : {skill, source}));
