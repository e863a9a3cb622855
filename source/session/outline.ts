import {type JsonObject} from '../base/files/json.js';
import {type Entry} from '../formats/entry.js';

/** How much text an outline keeps. An analysis must give the same answer from this much as from the whole. */
export const OUTLINE_CHARACTERS = {prompt: 2000, input: 1000, context: 16_000, other: 300} as const;

/** The tool input fields that an outline keeps. */
const KEPT_INPUT = new Set(
  `command file_path notebook_path path pattern url skill description subagent_type prompt name team_name
   persistent timeout_ms run_in_background task_id shell_id`.split(/\s+/),
);

const clip = (text: string | undefined, length: number = OUTLINE_CHARACTERS.other): string | undefined =>
  text?.slice(0, length);

function inputOutline(input: JsonObject): JsonObject {
  const kept: Record<string, unknown> = {};
  for (const key in input) {
    const value = input[key];
    if (!KEPT_INPUT.has(key) || typeof value === 'object') continue;
    kept[key] = typeof value === 'string' ? clip(value, OUTLINE_CHARACTERS.input) : value;
  }
  return kept;
}

/** An entry without the bulk of its text: what the index stores, and all that figures are computed from. */
export function outlineOf(entry: Entry): Entry | undefined {
  switch (entry.kind) {
    case 'prompt':
      return {...entry, text: clip(entry.text, OUTLINE_CHARACTERS.prompt)!};
    case 'reply':
    case 'thinking':
    case 'compaction':
    case 'unknown':
      return {...entry, text: ''};
    case 'call':
      return {...entry, text: '', input: inputOutline(entry.input)};
    case 'result':
      return {...entry, text: entry.isError ? clip(entry.text)! : ''};
    case 'trace':
      return {
        ...entry,
        text: clip(entry.text, OUTLINE_CHARACTERS.prompt)!,
        stdout: clip(entry.stdout),
        stderr: clip(entry.stderr),
        context: clip(entry.context, OUTLINE_CHARACTERS.context),
      };
    case 'event': {
      const length = entry.event === 'UserPromptSubmit' ? OUTLINE_CHARACTERS.prompt : undefined;
      return {...entry, text: clip(entry.text, length)!, input: entry.input && inputOutline(entry.input)};
    }
    case 'notice':
      // Its id may be a legacy subagent's link to its root, and its time the session's first or last.
      if (entry.topic === 'bookkeeping')
        return (entry.at ?? entry.uuid) === undefined ? undefined : {...entry, text: ''};
      return {...entry, text: clip(entry.text, entry.topic === 'command' ? OUTLINE_CHARACTERS.prompt : undefined)!};
    case 'spill':
      return undefined;
    default:
      return entry;
  }
}
