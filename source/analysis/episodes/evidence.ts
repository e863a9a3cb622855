import {type Outcome} from './episode.js';

type Meaning = readonly [outcome: Outcome, text: string];

/** The signs that a prompt corrects the turn before it. */
const CORRECTIONS = {
  corrected: ['rework', 'corrected'],
  rewind: ['rework', 'rewound'],
  reverted: ['rework', 'change reverted'],
  admitted: ['rework', 'mistake admitted'],
  findings: ['rework', 'review findings'],
  pastedError: ['rework', 'error pasted'],
  fault: ['rework', 'fault reported'],
  editedAgain: ['rework', 'lines redone'],
} as const satisfies Record<string, Meaning>;

/** Each thing that can decide a turn's outcome, with that outcome and the words that people are shown. */
const EVIDENCE = {
  ...CORRECTIONS,
  rejected: ['rework', 'call rejected'],
  rejectedAndStopped: ['partial', 'call rejected'],
  interrupted: ['partial', 'interrupted'],
  endedOnError: ['blocked', 'ended on error'],
  approved: ['success', 'approved'],
  newTask: ['success', 'new task given'],
  continued: ['soft_success', 'told to go on'],
  noVerdict: ['soft_success', 'no objection'],
  lastTurn: ['unknown', 'last turn'],
} as const satisfies Record<string, Meaning>;

export type Correction = keyof typeof CORRECTIONS;
export type OutcomeEvidence = keyof typeof EVIDENCE;

export const outcomeOf = (evidence: OutcomeEvidence): Outcome => EVIDENCE[evidence][0];
export const evidenceText = (evidence: OutcomeEvidence): string => EVIDENCE[evidence][1];
