import * as z from 'zod/mini';
import {strings, text, time, toMillis} from '../../base/files/fields.js';
import {parseObject} from '../../base/files/json.js';
import {decode, readLines} from '../../base/files/lines.js';
import {describeError, type Problem} from '../../base/input-error.js';
import {badLinesProblem} from '../episodes/option-files.js';
import {settingsKey} from '../episodes/settings-groups.js';
import {type History} from '../history.js';
import {type Selection} from '../selection.js';
import {type Trial} from './accuracy.js';
import {type Router} from './router.js';

const lineSchema = z.object({
  ts: time,
  type: z.string(),
  prompt_id: z.union([z.string(), z.number()]),
  skills: strings,
  skill: text,
  source: text,
});

/** Joins the lines of a `skill-accuracy.jsonl` on their prompt. A skill counts once for a prompt. */
export function loggedTrials(file: string, problems: Problem[]): Trial[] {
  const trials = new Map<string, Trial & {recommended: string[]; activated: Map<string, string>}>();
  const badLines: number[] = [];
  try {
    for (const {bytes, line} of readLines(file)) {
      const content = bytes && decode(bytes);
      if (content?.trim() === '') continue;
      const fields = lineSchema.safeParse(parseObject(content ?? '')).data;
      if (!fields) {
        badLines.push(line);
        continue;
      }
      const {type, skills, skill, source} = fields;
      const promptId = String(fields.prompt_id);
      const opened = {promptId, at: toMillis(fields.ts), source: {file, line}};
      const trial = trials.getOrInsertComputed(promptId, () => ({...opened, recommended: [], activated: new Map()}));
      if (type === 'recommend') trial.recommended = [...new Set([...trial.recommended, ...(skills ?? [])])];
      if (type === 'activate' && skill) trial.activated.getOrInsertComputed(skill, () => source || 'tool');
    }
  } catch (error) {
    problems.push({file, message: describeError(error)});
  }
  if (badLines.length > 0) problems.push(badLinesProblem(file, badLines));
  return [...trials.values()];
}

/** Today's routers, by `settingsKey`, over past prompts. A typed command names its skill, so it tests nothing and is left out. */
export async function replayedTrials(
  history: History,
  selection: Selection,
  routers: ReadonlyMap<string, Router>,
): Promise<Trial[]> {
  const groups = Map.groupBy(await history.facet('prompts', selection), settingsKey);
  return [...routers].flatMap(([key, router]) =>
    (groups.get(key) ?? []).flatMap(({sessionId, value}) =>
      value.flatMap(({text: prompt, turn, at, source, isCommand, activations}): Trial[] => {
        const recommended = isCommand ? [] : router.skillsFor(prompt);
        if (isCommand || (recommended.length === 0 && !activations)) return [];
        const activated = new Map(activations?.map((activation) => [activation.skill, activation.source]));
        return [{recommended, activated, turn, at, source, sessionId}];
      }),
    ),
  );
}
