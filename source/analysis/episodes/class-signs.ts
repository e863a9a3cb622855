import {sumOf} from '../../base/collections.js';
import {type Sign, type TaskClass} from './class-votes.js';
import {firstRequestOf, promptWords, type PromptWords, type Request} from './prompt-words.js';
import {type TurnWork} from './turn-work.js';

export type ClassEvidence = {
  readonly prompt: PromptWords;
  readonly work: TurnWork;
  /** The prompt answers, approves or corrects the turn before, and so carries on its task. */
  readonly isFollowUp: boolean;
  readonly previous?: {
    readonly taskClass: TaskClass;
    readonly work: TurnWork;
    /** What was asked for in the prompt that began its task. */
    readonly request?: Request;
  };
};

/** Takes a sign, where there is one, at a share of its points. */
type Count = (sign: Sign | false | undefined, share?: number) => void;

/** How much it counts when a kind of work is named in each place. */
const SHARES = {
  promptOpening: 1,
  firstInPrompt: 0.6,
  laterInPrompt: 0.3,
  skill: 0.4,
  /** In what a go-ahead approves: the agent's closing offer, or the request before it. */
  approved: 0.5,
  headline: 0.7,
  summary: 0.3,
  commit: 0.3,
  response: 0.15,
};

/** A long brief often speaks of faults that it does not report. */
const LONG_PROMPT_FAULT_SHARE = 0.5;

/** More calls than this are a study rather than a look-up. */
const LOOK_UP_CALLS = 6;
const READING = ['read', 'search', 'agent', 'web'] as const;

function activityOf({changed, actions, shell, calls, isFinished}: TurnWork): Sign {
  if (changed.has('code')) return 'changedCode';
  if (changed.has('plan') || actions.has('plan') || shell.did('filesIssue')) return 'wrotePlan';
  if (changed.has('memory')) return 'wroteMemory';
  if (changed.has('prose')) return 'wroteProse';
  if (shell.did('ships')) return 'onlyShipped';
  const reads = READING.some((kind) => actions.has(kind)) || shell.did('reads');
  if (!isFinished) return reads ? 'stoppedReading' : 'stopped';
  if (calls === 0) return 'talked';
  if (!reads && actions.has('shell')) return 'ranCommands';
  return calls > LOOK_UP_CALLS || actions.has('agent') ? 'studied' : 'lookedUp';
}

function countWork(work: TurnWork, count: Count): void {
  const {changes, changed, shell, actions} = work;
  const growth = sumOf(changes, ({edits}) => sumOf(edits, ({before, after}) => after.length - before.length));
  const deletes = shell.did('deletes') || changes.some(({operation}) => operation === 'delete');
  count(activityOf(work));
  count(work.skill !== undefined && promptWords('', work.skill).request, SHARES.skill);
  count(shell.did('ships') && 'shipped');
  count(growth < 0 && 'shrankFiles');
  count((deletes || changed.has('ignore')) && 'deleted');
  count(shell.did('moves') && 'moved');
  if (changed.has('code')) {
    const commitSubject = shell.commitSubject();
    count(commitSubject !== undefined && promptWords(commitSubject).request, SHARES.commit);
    count(changes.some(({operation}) => operation === 'write') && 'wroteWholeFile');
    count(work.failedFirst && 'failedFirst');
    count(growth > 0 && !deletes && 'onlyAdded');
  } else {
    count((shell.did('watches') || actions.has('monitor')) && 'watched');
    count((shell.did('setsUp') || changed.has('environment')) && 'setUp');
    count(actions.has('todo') && !actions.has('shell') && 'listedTasks');
    count(actions.has('web') && 'searchedWeb');
  }
}

function countPrompt(prompt: PromptWords, count: Count): void {
  const {cues, opening, requests} = prompt;
  for (const request of requests) {
    const share = request === prompt.request ? SHARES.firstInPrompt : SHARES.laterInPrompt;
    count(request, opening.has(request) ? SHARES.promptOpening : share);
  }
  count((cues.has('fault') || cues.has('persists')) && 'fault', prompt.length === 'long' ? LONG_PROMPT_FAULT_SHARE : 1);
  count(prompt.pasted && 'pasted');
  count(cues.has('persists') && 'persists');
  count(cues.has('wish') && 'wishes');
  count(cues.has('memory') && 'namesMemory');
  count(opening.has('approval') && prompt.length === 'short' && 'acknowledges');
  count(prompt.isQuestion && 'asks');
  count((opening.has('questionWord') || opening.has('question')) && 'asksOutright');
  count(cues.has('options') && 'weighsOptions');
  count(cues.has('prose') && 'namesProse');
  count(opening.has('greeting') && 'greets');
  count(prompt.length !== 'short' && 'isLong');
}

const consults = (work: TurnWork): boolean =>
  work.replies.says('consults') ||
  work.actions.has('question') ||
  work.replies.closingQuestion?.has('consults') === true;

function countReplies(work: TurnWork, count: Count): void {
  const {response, summary, headline, closingQuestion} = work.replies;
  const reported = firstRequestOf(summary);
  count(reported, reported && headline.has(reported) ? SHARES.headline : SHARES.summary);
  count(response !== summary && firstRequestOf(response), SHARES.response);
  count(work.replies.says('diagnosis') && 'diagnosis');
  count(work.replies.says('fault') && 'speaksOfFault');
  count(work.replies.says('options') && 'speaksOfOptions');
  count(consults(work) && 'consults');
  count(work.changed.size === 0 && (closingQuestion?.has('add') || closingQuestion?.has('plan')) && 'offersToBuild');
}

function countPrevious({previous, isFollowUp, prompt, work: own}: ClassEvidence, count: Count): void {
  if (!previous) return;
  const {taskClass, work} = previous;
  const offer = work.replies.closingQuestion;
  count(taskClass === 'planning' && 'staysInPlanning');
  count(consults(work) && !prompt.isQuestion && 'answersConsultation');
  if (!isFollowUp) return;
  count(own.changed.has('code') && !work.changed.has('code') && previous.request, SHARES.approved);
  count(offer && firstRequestOf(offer), SHARES.approved);
  count(work.changed.size === 0 && (work.replies.says('diagnosis') || taskClass === 'analysis') && 'followsFindings');
}

/** Calls `count` with each sign of its class that a turn shows. */
export function countSigns(evidence: ClassEvidence, count: Count): void {
  countWork(evidence.work, count);
  countPrompt(evidence.prompt, count);
  countReplies(evidence.work, count);
  countPrevious(evidence, count);
}
