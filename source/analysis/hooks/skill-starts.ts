import {asString} from '../../logs/json.js';
import {threadsOf, type Row, type Session} from '../../session/model.js';

function invokedSkill(row: Row): string | undefined {
  if (row.kind === 'prompt') return row.command;
  const isLoaded = row.kind === 'tool' && row.call.name === 'Skill' && !row.call.result?.isError;
  return isLoaded ? asString(row.call.input['skill']) : undefined;
}

/** When each skill was first loaded, by the Skill tool or by a typed command. */
export function skillStarts(session: Session): Map<string, number> {
  const starts = new Map<string, number>();
  for (const row of threadsOf(session).flatMap(({rows}) => rows)) {
    const skill = invokedSkill(row);
    if (skill) starts.set(skill, Math.min(row.at ?? 0, starts.get(skill) ?? Infinity));
  }
  return starts;
}
