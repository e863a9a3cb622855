import {type FindingCode, type Severity} from './catalogue.js';

/** A line of a log or of a settings file. With a `sessionId` it is a row of that session's timeline. */
export type Evidence = {
  readonly file: string;
  readonly line: number;
  readonly sessionId?: string;
  readonly agentId?: string;
  readonly at?: number;
  readonly note?: string;
};

/** What one check saw in one session or set-up. Those that agree on code, subject and cause make one finding. */
export type Sighting = {
  readonly code: FindingCode;
  readonly subject: string;
  /** What it may mean, where the check knows better than the catalogue. */
  readonly cause?: string;
  readonly severity?: Severity;
  readonly count: number;
  /** How many were looked at, and the time that the counted ones took. */
  readonly outOf?: number;
  readonly totalMs?: number;
  readonly evidence: readonly Evidence[];
};

export type Finding = {
  readonly code: FindingCode;
  readonly severity: Severity;
  /** What was observed. */
  readonly message: string;
  /** What it may mean. */
  readonly meaning: string;
  /** What to do. */
  readonly action: string;
  /** How many sessions it occurs in; for a fault in settings, how many those settings apply to. */
  readonly sessions: number;
  /** Newest first, and no more than a hundred. */
  readonly evidence: readonly Evidence[];
};

const EVIDENCE_PER_SIGHTING = 20;
const NOTE_CHARACTERS = 160;

/** One piece of evidence for each time that it was seen. The latest are kept. */
export const sighting = (
  code: FindingCode,
  subject: string,
  evidence: readonly Evidence[],
  details: Partial<Sighting> = {},
): Sighting => ({code, subject, count: evidence.length, evidence: evidence.slice(-EVIDENCE_PER_SIGHTING), ...details});

export const excerpt = (text: string | undefined): string =>
  (text ?? '').slice(0, NOTE_CHARACTERS).replace(/\s+/g, ' ').trim();

type Logged = {readonly source: Pick<Evidence, 'file' | 'line'>; readonly at?: number};

export const evidenceAt = (
  sessionId: string,
  agentId: string | undefined,
  {source, at}: Logged,
  note?: string,
): Evidence => ({
  file: source.file,
  line: source.line,
  sessionId,
  agentId,
  at,
  note: excerpt(note) || undefined,
});
