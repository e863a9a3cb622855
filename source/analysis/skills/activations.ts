import {asString} from '../../base/files/json.js';
import {type Row} from '../../session/model.js';

export type Activation = {
  readonly skill: string;
  readonly source: 'tool' | 'typed';
  /** The call was refused or named no installed skill, so nothing was activated. */
  readonly isFailed: boolean;
  readonly row: Row;
};

// Before skills and commands were one, the model ran a command through a tool of its own.
const SKILL_TOOLS = new Set(['Skill', 'SlashCommand']);

/** Skills that the model called or the user typed. A built-in command has no body, and is not one. */
export function activationsIn(rows: readonly Row[]): Activation[] {
  return rows.flatMap((row): Activation[] => {
    if (row.kind === 'prompt' && row.isSkill && row.command) {
      return [{skill: row.command, source: 'typed', isFailed: false, row}];
    }
    if (row.kind !== 'tool' || !SKILL_TOOLS.has(row.call.name)) return [];
    const {input, result} = row.call;
    const skill = /[^\s/]\S*/.exec(asString(input['skill'] ?? input['command']) ?? '')?.[0];
    return skill ? [{skill, source: 'tool', isFailed: result?.isError ?? false, row}] : [];
  });
}
