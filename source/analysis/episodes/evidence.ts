import {type Outcome} from './episode.js';

type Entry = readonly [outcome: Outcome, text: string];

/** The signs that a prompt corrects the turn before it. */
const CORRECTIONS = {
  corrected: ['rework', 'you corrected it'],
  rewind: ['rework', 'you rewound it'],
  reverted: ['rework', 'its change was reverted'],
  admitted: ['rework', 'the agent owned a mistake'],
  findings: ['rework', 'review findings came back'],
  pastedError: ['rework', 'you pasted an error'],
  fault: ['rework', 'you reported a fault in it'],
  editedAgain: ['rework', 'its lines were redone'],
} as const satisfies Record<string, Entry>;

/** Each thing that can decide a turn's outcome, with that outcome and the words that people are shown. */
const EVIDENCE = {
  ...CORRECTIONS,
  rejected: ['rework', 'you rejected a call'],
  rejectedAndStopped: ['partial', 'you rejected a call'],
  interrupted: ['partial', 'you interrupted it'],
  endedOnError: ['blocked', 'it ended on an error'],
  approved: ['success', 'you approved it'],
  newTask: ['success', 'you gave a new task'],
  continued: ['soft_success', 'you said to go on'],
  noVerdict: ['soft_success', 'you did not object'],
  lastTurn: ['unknown', 'no prompt follows'],
} as const satisfies Record<string, Entry>;

export type Correction = keyof typeof CORRECTIONS;
export type Evidence = keyof typeof EVIDENCE;

export const outcomeOf = (evidence: Evidence): Outcome => EVIDENCE[evidence][0];
export const evidenceText = (evidence: Evidence): string => EVIDENCE[evidence][1];
