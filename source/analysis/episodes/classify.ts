import * as words from './class-words.js';
import {firstMatch, keywordTest, spaced, wordsOf, type Rule} from './keywords.js';
import {taskWords, type PromptWords} from './prompt-words.js';
import {type Work} from './turn-work.js';

export type Classifier = (prompt: string) => string;

/** The user's own rules. They read the prompt alone. */
export function classifierOf(rules: readonly Rule[]): Classifier {
  const match = firstMatch(rules);
  return (prompt) => match(taskWords(prompt)) ?? 'other';
}

export type ClassEvidence = {
  readonly prompt: PromptWords;
  /** The typed slash command's name. */
  readonly command?: string;
  readonly work: Work;
  /** The prompt answers, approves or corrects the turn before, and so carries on its task. */
  readonly isFollowUp: boolean;
  readonly previous?: {readonly taskClass: string; readonly work: Work};
};

const verbOf = firstMatch(words.VERB_RULES);
const changeNamedIn = firstMatch(words.CHANGE_RULES);
const changeReportedIn = firstMatch(words.REPORT_RULES);
const topicOf = firstMatch(words.TOPIC_RULES);
const isAsking = keywordTest(words.ASKING);
const isLooking = keywordTest(words.LOOKING);
const isMaking = keywordTest(words.MAKING);
const reportsFault = keywordTest(words.FAULTS);
const namesShipping = keywordTest(words.SHIPPING);
const asksForStatus = keywordTest(words.STATUS);

const PROPOSAL_CHARACTERS = 200;
const REPORT_WORDS = 25;
/** A question that takes more calls than this to answer is an investigation. */
const QUESTION_CALLS = 12;

function commandClass(command: string): string | undefined {
  const name = spaced(wordsOf(command.slice(command.lastIndexOf(':') + 1)));
  return verbOf(name) ?? topicOf(name);
}

/** The class that a sentence's opening verb asks for, the first sentence first. */
const askedFor = ({task, sentences}: PromptWords, passes: (name: string) => boolean): string | undefined =>
  [task, ...sentences].map(verbOf).find((name) => name !== undefined && passes(name));

/** Which kind of change a turn made, given that it changed code. */
function classOfChange({prompt, work, isFollowUp, previous}: ClassEvidence): string {
  const opening = verbOf(prompt.task);
  if (opening === 'release' && work.ships && work.changes.length <= 3) return opening;
  if (opening && words.CHANGES.has(opening)) return opening;
  if (prompt.pasted) return 'bugfix';
  // After "create" or "update", a later word such as "error" describes what is to be made.
  if (isMaking(prompt.task)) return changeNamedIn(prompt.sentences[0] ?? '') ?? 'feature';
  const named = askedFor(prompt, (name) => words.CHANGES.has(name)) ?? changeNamedIn(prompt.typed);
  if (named) return named;
  if (isFollowUp && previous && words.CHANGES.has(previous.taskClass)) return previous.taskClass;
  const proposal = isFollowUp ? previous?.work.lastReply.slice(-PROPOSAL_CHARACTERS) : undefined;
  const report = spaced(wordsOf(work.lastReply.slice(0, 400)).slice(0, REPORT_WORDS));
  return changeNamedIn(spaced(wordsOf(proposal ?? ''))) ?? changeReportedIn(report) ?? 'feature';
}

/** A turn that left the code alone: it shipped, planned, read or talked, or it was cut short. */
function classWithoutChange({prompt, work, isFollowUp, previous}: ClassEvidence): string {
  const {task, typed, sentences} = prompt;
  const opening = verbOf(task);
  if (work.changesMemory && !work.plans) return 'memory-sync';
  const isPlanning = work.plans || (previous?.taskClass === 'planning' && isFollowUp && work.calls === 0);
  if (opening && !(isPlanning && words.CHANGES.has(opening))) return opening;
  if (work.ships && !work.plans) return 'release';
  if (asksForStatus(task)) return 'monitoring';
  const answer = work.calls > QUESTION_CALLS ? 'analysis' : 'question';
  if (isAsking(task)) return answer;
  if (isPlanning) return 'planning';
  const later = askedFor(prompt, (name) => !words.CHANGES.has(name) && name !== 'release');
  if (later) return later;
  if (isLooking(task)) return 'analysis';
  const isQuestion = typed.includes(' ? ') || sentences.some(isAsking);
  const topic = topicOf(typed);
  if (topic) return topic;
  if (isQuestion && work.lastReply) return answer;
  if (prompt.pasted) return 'bugfix';
  if (previous && (isFollowUp || previous.taskClass === 'planning') && !reportsFault(typed)) return previous.taskClass;
  const named = askedFor(prompt, () => true) ?? (namesShipping(typed) ? 'release' : changeNamedIn(typed));
  if (named) return named;
  if (isMaking(task)) return 'feature';
  return isQuestion ? 'question' : work.calls > 1 ? 'analysis' : 'other';
}

/** The kind of task that a turn was. The prompt's words choose among the classes that fit what the turn did. */
export function classOf(evidence: ClassEvidence): string {
  const named = evidence.command === undefined ? undefined : commandClass(evidence.command);
  return named ?? (evidence.work.changesCode ? classOfChange(evidence) : classWithoutChange(evidence));
}
