import {countSigns, type ClassEvidence} from './class-signs.js';
import {TASK_CLASSES, VOTES, type TaskClass, type Votes} from './class-votes.js';
import {FILLER_WORDS, POLITE_WORDS} from './class-words.js';
import {anywhere, firstMatch, PROMPT_CHARACTERS, spaced, wordsOf, type Rule} from './keywords.js';

export type PromptClassifier = (prompt: string) => string;

const MOST_WORDS = 60;

/** The user's own rules. They read the prompt alone, without its lead-in, so that `^` finds the verb. */
export function classifierOf(rules: readonly Rule[]): PromptClassifier {
  const match = firstMatch(rules);
  const leadIns = anywhere(`${POLITE_WORDS}, ${FILLER_WORDS}`).map((phrase) => wordsOf(phrase).join(' '));
  const leadIn = new RegExp(`^(?: (?:${leadIns.join('|')})(?= ))+`);
  return (prompt) =>
    match(spaced(wordsOf(prompt.slice(0, PROMPT_CHARACTERS)).slice(0, MOST_WORDS)).replace(leadIn, '')) ?? 'other';
}

/** What a follow-up gives the class of the turn that it carries on. */
const FOLLOW_UP_POINTS = 3;

const VOTE_LISTS = new Map(
  Object.entries(VOTES).map(([sign, votes]) => [sign, TASK_CLASSES.map((name) => (votes as Votes)[name] ?? 0)]),
);

/** The kind of task that a turn was: the class to which its signs give most points. */
export function classOf(evidence: ClassEvidence): TaskClass {
  const carriedOn = evidence.isFollowUp ? evidence.previous?.taskClass : undefined;
  const points = TASK_CLASSES.map((name): number => (name === carriedOn ? FOLLOW_UP_POINTS : 0));
  countSigns(evidence, (sign, share = 1) => {
    if (sign) VOTE_LISTS.get(sign)!.forEach((vote, index) => (points[index]! += vote * share));
  });
  return TASK_CLASSES[points.indexOf(Math.max(...points))]!;
}
