import path from 'node:path';
import {type Conventions} from '../conventions.js';

const INTERNAL_ID = /^a(compact|prompt_suggestion|side_question)(?:-|$)/;
/** Some 2.0 releases, which had ids of this form, logged a warm-up's reply without its prompt. */
const EARLY_ID = /^[\da-f]{8}$/;

export const conventions: Conventions = {
  spillFolder(sessionId, logPath) {
    const steps = logPath.replace(/\.jsonl(?:\.gz|\.zst)?$/, '').split(path.sep);
    const own = steps.lastIndexOf(sessionId);
    return own < 0 ? undefined : [...steps.slice(0, own + 1), 'tool-results'].join(path.sep);
  },
  internalPurpose: ({id, prompt, isBareReply}) =>
    prompt === 'Warmup' || (isBareReply && EARLY_ID.test(id))
      ? 'warm-up'
      : INTERNAL_ID.exec(id)?.[1]?.replace('_', ' '),
};
