import * as words from './class-words.js';
import {firstMatch, keywordTest, spaced, wordsOf, type Rule} from './keywords.js';
import {promptWords, taskWords, type PromptWords} from './prompt-words.js';
import {type TurnWork} from './turn-work.js';

export type PromptClassifier = (prompt: string) => string;

/** The user's own rules. They read the prompt alone. */
export function classifierOf(rules: readonly Rule[]): PromptClassifier {
  const match = firstMatch(rules);
  return (prompt) => match(taskWords(prompt)) ?? 'other';
}

export type ClassEvidence = {
  readonly prompt: PromptWords;
  /** The typed slash command's name. */
  readonly command?: string;
  readonly work: TurnWork;
  /** The prompt answers, approves or corrects the turn before, and so carries on its task. */
  readonly isFollowUp: boolean;
  readonly previous?: {readonly taskClass: string; readonly work: TurnWork};
};

const verbOf = firstMatch(words.VERB_RULES);
const changeNamedIn = firstMatch(words.CHANGE_RULES);
const changeReportedIn = firstMatch(words.REPORT_RULES);
const topicOf = firstMatch(words.TOPIC_RULES);
const isAsking = keywordTest(words.ASKING);
const asksWithin = keywordTest(words.QUESTION_PHRASES);
const isLooking = keywordTest(words.LOOKING);
const isMaking = keywordTest(words.MAKING);
const reportsFault = keywordTest(words.FAULTS);
const namesShipping = keywordTest(words.SHIPPING);
const asksForStatus = keywordTest(words.STATUS);

const deliberates = keywordTest(words.DELIBERATION);

const OFFER = /\b(?:want me to|should (?:I|we)|shall (?:I|we)|would you like me to|OK to)\b[^?]*\?/i;
const DIAGNOSIS =
  /\b(?:I (?:can )?see the (?:issue|problem)|found the (?:issue|problem)|the (?:issue|problem) was|root cause)/i;
const TROUBLESHOOTING_COMMANDS = 4;
const PROPOSAL_CALLS = 3;
const NOTE_EDITS = 3;
const SHORT_PROMPT_WORDS = 12;
const PROPOSAL_CHARACTERS = 200;
const REPORT_WORDS = 25;
const GO_AHEAD_WORDS = 4;
/** A longer reply from a turn with no calls is itself the thing that was asked for. */
const ANSWER_CHARACTERS = 400;
/** A question that takes more calls than this to answer is an investigation. */
const QUESTION_CALLS = 25;

function commandClass(command: string): string | undefined {
  const name = spaced(wordsOf(command.slice(command.lastIndexOf(':') + 1)));
  return verbOf(name) ?? topicOf(name);
}

/** The class that a sentence's opening verb asks for, the first sentence first. */
const askedFor = ({task, sentences}: PromptWords, passes: (name: string) => boolean): string | undefined =>
  [task, ...sentences].map(verbOf).find((name) => name !== undefined && passes(name));

/** The change that a go-ahead approves: the one under way, the fixes that a review asks for, or what was last proposed. */
function approvedChange({taskClass, work: {lastReply}}: NonNullable<ClassEvidence['previous']>): string | undefined {
  if (words.CHANGES.has(taskClass)) return taskClass;
  if (taskClass === 'analysis' && promptWords(lastReply).pasted === 'findings') return 'bugfix';
  return changeNamedIn(spaced(wordsOf(lastReply.slice(-PROPOSAL_CHARACTERS))));
}

/** Which kind of change a turn made, given that it changed code. */
function classOfChange({prompt, work, isFollowUp, previous}: ClassEvidence): string {
  // "Implement it" names no kind of change: what it approves does.
  const isGoAhead = isFollowUp && prompt.count <= GO_AHEAD_WORDS && prompt.task.startsWith(' implement ');
  if (isGoAhead && previous) return approvedChange(previous) ?? 'feature';
  const opening = verbOf(prompt.task);
  if (opening === 'release' && work.ships && work.changes.length <= 3) return opening;
  const fits = (name = ''): boolean => words.CHANGES.has(name) && !(name === 'cleanup' && work.isGrowth);
  if (opening && fits(opening)) return opening;
  if (prompt.pasted) return 'bugfix';
  // After "create" or "update", a later word such as "error" describes what is to be made.
  if (isMaking(prompt.task)) return changeNamedIn(prompt.sentences[0] ?? '') ?? 'feature';
  const named = askedFor(prompt, fits) ?? changeNamedIn(prompt.typed);
  if (named && fits(named)) return named;
  const report = spaced(wordsOf(work.lastReply.slice(0, 400)).slice(0, REPORT_WORDS));
  return (isFollowUp && previous ? approvedChange(previous) : undefined) ?? changeReportedIn(report) ?? 'feature';
}

const endsWithOffer = ({lastReply}: TurnWork): boolean => OFFER.test(lastReply.slice(-PROPOSAL_CHARACTERS));

/** The turn hunted a fault with commands, as when a server will not start. */
const isTroubleshooting = ({typed, task}: PromptWords, {commands, lastReply}: TurnWork): boolean =>
  commands >= TROUBLESHOOTING_COMMANDS &&
  (DIAGNOSIS.test(lastReply.slice(0, ANSWER_CHARACTERS)) ||
    (reportsFault(typed) && !isLooking(task) && !isAsking(task)));

/** Prose counts as a change when one was asked for. Otherwise it is the note of a discussion or a study. */
function isChange({prompt, work, isFollowUp, previous}: ClassEvidence): boolean {
  if (!work.changesOnlyProse || work.changes.length > NOTE_EDITS) return work.changesCode;
  if (isFollowUp && previous?.taskClass !== 'planning') return true;
  return prompt.sentences.some((sentence) => isMaking(sentence) || words.CHANGES.has(verbOf(sentence) ?? ''));
}

/** A turn that left the code alone: it shipped, planned, read or talked, or it was cut short. */
function classWithoutChange({prompt, work, isFollowUp, previous}: ClassEvidence): string {
  const {task, typed, sentences} = prompt;
  const opening = verbOf(task);
  if (work.changesMemory && !work.plans) return 'memory-sync';
  const isPlanning = work.plans || (previous?.taskClass === 'planning' && isFollowUp && work.calls === 0);
  if (work.ships && !work.plans && !words.CHANGES.has(opening ?? '')) return 'release';
  if (opening && !(isPlanning && words.CHANGES.has(opening))) return opening;
  if (asksForStatus(task)) return 'monitoring';
  const answer = work.calls > QUESTION_CALLS ? 'analysis' : 'question';
  if (isTroubleshooting(prompt, work)) return 'bugfix';
  if (isAsking(task)) return answer;
  if (isPlanning) return 'planning';
  const later = askedFor(prompt, (name) => !words.CHANGES.has(name) && name !== 'release');
  if (later) return later;
  if (isLooking(task)) return 'analysis';
  const isQuestion = typed.includes(' ? ') || sentences.some(isAsking) || asksWithin(typed);
  const topic = topicOf(typed);
  if (topic) return topic;
  if (work.lastReply && deliberates(typed)) return 'planning';
  if (isQuestion && work.lastReply) return answer;
  if (prompt.pasted) return 'bugfix';
  if (
    work.changesOnlyProse ||
    (work.calls <= PROPOSAL_CALLS && prompt.count > SHORT_PROMPT_WORDS && endsWithOffer(work))
  )
    return 'planning';
  if (isMaking(task) && work.calls === 0 && work.lastReply.length > ANSWER_CHARACTERS) return 'question';
  if (previous && (isFollowUp || previous.taskClass === 'planning') && !reportsFault(typed)) return previous.taskClass;
  const named =
    askedFor(prompt, () => true) ??
    (prompt.count <= SHORT_PROMPT_WORDS && namesShipping(typed) ? 'release' : changeNamedIn(typed));
  if (named) return named;
  if (isMaking(task) || (prompt.isRequest && !work.lastReply)) return 'feature';
  return isQuestion ? 'question' : work.calls > 1 ? 'analysis' : 'other';
}

/** The kind of task that a turn was. The prompt's words choose among the classes that fit what the turn did. */
export function classOf(evidence: ClassEvidence): string {
  const named = evidence.command === undefined ? undefined : commandClass(evidence.command);
  return named ?? (isChange(evidence) ? classOfChange(evidence) : classWithoutChange(evidence));
}
