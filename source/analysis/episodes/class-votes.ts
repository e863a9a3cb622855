/** Where two classes have equal points, the earlier wins. */
export const TASK_CLASSES = [
  'memory-sync',
  'release',
  'bugfix',
  'feature',
  'refactor',
  'cleanup',
  'monitoring',
  'question',
  'analysis',
  'planning',
  'other',
] as const;

export type TaskClass = (typeof TASK_CLASSES)[number];

export type Votes = Readonly<Partial<Record<TaskClass, number>>>;

/** The points that each sign gives for or against each class. */
export const VOTES = {
  // The main thing that the turn did. Exactly one applies, and sets where each class starts.
  changedCode: {feature: 11, bugfix: 9, refactor: 7, cleanup: 6, release: -2, planning: -6, question: -3},
  wrotePlan: {planning: 9, 'memory-sync': 2},
  wroteMemory: {'memory-sync': 10, planning: 2},
  wroteProse: {other: 6, planning: 4, analysis: 2, 'memory-sync': 1, release: 1, question: -3},
  onlyShipped: {release: 5},
  studied: {analysis: 5, question: 1, bugfix: 1, planning: 1, other: 1, feature: -2},
  lookedUp: {analysis: 4, planning: 1, question: 2, other: 1, feature: -4},
  ranCommands: {other: 3, release: 1, analysis: 2, question: 1, bugfix: 1, feature: -4},
  talked: {question: 4, other: 4, planning: 2, analysis: -1, refactor: -4, cleanup: -4, release: -3},
  stoppedReading: {analysis: 3, feature: 2, bugfix: 1},
  stopped: {other: 2, feature: 1},

  // What else it did.
  shipped: {release: 4},
  wroteWholeFile: {feature: 3},
  failedFirst: {bugfix: 1},
  onlyAdded: {cleanup: -3},
  shrankFiles: {cleanup: 1, refactor: 1},
  deleted: {cleanup: 2},
  moved: {refactor: 2},
  watched: {monitoring: 3},
  setUp: {other: 5},
  listedTasks: {planning: 3},
  searchedWeb: {analysis: 1},

  // A kind of work, named by the prompt, a skill, the reply or the commit message.
  fix: {bugfix: 8},
  add: {feature: 5, planning: 2},
  change: {feature: 3, refactor: 2, other: 2},
  refactor: {refactor: 9, planning: 1},
  clean: {cleanup: 7},
  ship: {release: 8},
  plan: {planning: 8},
  study: {analysis: 9},
  look: {analysis: 4, monitoring: 1},
  watch: {monitoring: 8},
  remember: {'memory-sync': 8},
  run: {other: 5},

  // What else the prompt holds.
  fault: {bugfix: 6},
  pasted: {bugfix: 6},
  persists: {bugfix: 2},
  wishes: {planning: 2, question: -1},
  namesMemory: {'memory-sync': 5},
  acknowledges: {other: 1},
  asks: {question: 5},
  asksOutright: {question: 2},
  weighsOptions: {planning: 4, question: -1},
  namesProse: {other: 2},
  greets: {other: 5},
  isLong: {planning: 1, question: 1, other: -1},

  // What else the agent said.
  diagnosis: {bugfix: 4},
  speaksOfFault: {bugfix: 1},
  speaksOfOptions: {planning: 1},
  consults: {planning: 2},
  offersToBuild: {planning: 2},

  // The turn before.
  answersConsultation: {planning: 1},
  followsFindings: {bugfix: 4},
  staysInPlanning: {planning: 3},
} as const satisfies Record<string, Votes>;

export type Sign = keyof typeof VOTES;
