import {ASKING, FAULTS, LOOKING, MAKING, VERB_RULES} from './class-words.js';
import {type PromptSignal} from './episode.js';
import {type Correction} from './evidence.js';
import {atStart, firstMatch, keywordTest, rule, spaced, wordsOf} from './keywords.js';
import {type PromptWords} from './prompt-words.js';
import {overlapOf} from './repeated-edits.js';
import * as words from './signal-words.js';
import {type TurnWork} from './turn-work.js';

/** A prompt, with the work before it and the work that it led to. */
export type SignalEvidence = {
  readonly prompt: PromptWords;
  readonly isRewind?: boolean;
  readonly before: TurnWork;
  readonly after: TurnWork;
};

const isHarmless = keywordTest(words.HARMLESS);
const corrects = keywordTest(words.CORRECTIONS);
const objects = keywordTest(words.OBJECTIONS);
const admits = keywordTest(words.ADMISSIONS);
const reportsFault = keywordTest(FAULTS);
const reactionOf = firstMatch(words.REACTION_RULES);
const isRetry = keywordTest(atStart('continue, retry, try again'));
const requestOf = firstMatch<PromptSignal>([
  rule('neutral', ASKING),
  rule('new_task', ...VERB_RULES.map(({keywords}) => [...keywords]), LOOKING, MAKING, words.DOING),
]);

const REACTION_WORDS = 25;

const opening = (text: string): string =>
  `${text
    .split(' ', REACTION_WORDS + 1)
    .join(' ')
    .trimEnd()} `;

/** Why a prompt is taken to correct the turn before it. One strong sign is enough; a weak one needs a second. */
export function correctionIn({prompt, isRewind, before, after}: SignalEvidence): Correction | undefined {
  const start = opening(prompt.typed);
  if (isHarmless(start) || isRetry(start)) return undefined;
  if (isRewind && (before.calls > 0 || before.lastReply)) return 'rewind';
  const overlap = overlapOf(before.changes, after.changes);
  const hasChanged = before.changesCode || before.ships;
  if (overlap === 'reverted' && reactionOf(start) === undefined) return 'reverted';
  // After a question that came with no change, an opening "no" only answers it.
  const isAnswer = !hasChanged && before.lastReply.trimEnd().endsWith('?');
  if (corrects(isAnswer ? start.replace(/^ (?:no|nope|нет)(?= )/, '') : start))
    return hasChanged && after.reverts ? 'reverted' : 'corrected';
  if (admits(spaced(wordsOf(after.firstReply.slice(0, 150))))) return 'admitted';
  if (!hasChanged) return undefined;
  if (prompt.pasted) return prompt.pasted;
  if (reactionOf(start) === 'approval') return undefined;
  if (reportsFault(start) && overlap !== 'none') return 'fault';
  if (objects(start) && after.reverts) return 'reverted';
  return objects(start) && overlap === 'lines' ? 'editedAgain' : undefined;
}

/** What a prompt that is no correction says of the turn before it. */
export function reactionIn({typed, task, isRequest}: PromptWords): PromptSignal {
  const request = requestOf(task) ?? (isRequest ? 'new_task' : undefined);
  const isGoAhead = request !== 'neutral' && /^ ok(?:ay)? /.test(typed);
  return reactionOf(opening(typed)) ?? (isGoAhead ? 'approval' : request) ?? 'neutral';
}
