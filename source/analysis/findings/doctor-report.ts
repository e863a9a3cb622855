import {type History} from '../history.js';
import {isInRange, type Selection} from '../selection.js';
import {FINDINGS, type FindingKind, type Severity} from './catalogue.js';
import {type Finding, type Sighting} from './finding.js';
import {harnessSightings} from './harness-checks.js';
import {monitorSightings} from './monitor-checks.js';
import {type RecordedRun} from './recorded-run.js';
import {recorderSightings} from './recorder-checks.js';
import {recorderErrors} from './recorder-errors.js';
import {retentionSightings} from './retention.js';
import {setUpsOf, type SetUp} from './set-up.js';
import {settingsSightings} from './settings-checks.js';
import {SettingsPlaces} from './settings-places.js';
import {sightingKey, addedUp} from './sighting-groups.js';
import {skillSightings} from './skill-checks.js';

export type DoctorReport = {
  /** The most severe first. */
  readonly findings: readonly Finding[];
  /** Newest first. */
  readonly runs: readonly RecordedRun[];
  /** How many of the sessions checked are in the session list, which leaves out empty ones. */
  readonly sessions: number;
};

export type DoctorOptions = {
  /** Whether to report the errors of this machine's recorder. */
  readonly checksRecorder?: boolean;
  readonly now?: number;
};

/** Without `sessionIds`, it occurs in the sessions of its evidence. */
type Placed = Sighting & {readonly sessionIds?: readonly string[]};

const SEVERITIES: readonly Severity[] = ['error', 'warning', 'info'];
const MOST_EVIDENCE = 100;
const RUNNING_WITHIN_MS = 10 * 60_000;
const STILL_RUNNING = {
  severity: 'info',
  cause: 'The session was active a moment ago, and its transcript is copied when a turn ends.',
} as const;

const kindOf = ({code}: Sighting): FindingKind => FINDINGS[code];

function findingOf(alike: readonly Placed[]): Finding | undefined {
  const {code, subject, cause, severity: stated} = alike[0]!;
  const {severity, observed, meaning, action, isWorthTelling} = kindOf(alike[0]!);
  const total = {subject, ...addedUp(alike)};
  if (isWorthTelling?.(total) === false) return undefined;
  const evidence = new Map(
    alike.flatMap((found) => found.evidence).map((item) => [`${item.file}:${item.line} ${item.note}`, item]),
  );
  const sessions = alike.flatMap(
    (found) => found.sessionIds ?? found.evidence.flatMap(({sessionId}) => sessionId ?? []),
  );
  return {
    code,
    severity: stated ?? (typeof severity === 'string' ? severity : severity(total)),
    message: observed?.(total) ?? subject,
    meaning: cause ?? meaning,
    action,
    sessions: new Set(sessions).size,
    evidence: [...evidence.values()].sort((a, b) => (b.at ?? 0) - (a.at ?? 0)).slice(0, MOST_EVIDENCE),
  };
}

function sessionSightings(setUp: SetUp, now: number): Sighting[] {
  const own = setUp.sessions.flatMap((session) => {
    const isRunning = Math.abs(now - (session.value.endedAt ?? 0)) < RUNNING_WITHIN_MS;
    return [
      ...session.value.sightings.map((found) =>
        isRunning && kindOf(found).isNormalWhileRunning ? {...found, ...STILL_RUNNING} : found,
      ),
      ...retentionSightings(session, setUp.configuration.cleanUp, now),
    ];
  });
  return [...own, ...skillSightings(setUp), ...monitorSightings(setUp)];
}

/** Faults in today's files. They occur in every session that those files apply to. */
function fileSightings(setUps: readonly SetUp[], listed: ReadonlySet<string>, now: number): Placed[] {
  const places = new SettingsPlaces();
  // Projects that are not on this machine share one configuration, which is checked once.
  return [...Map.groupBy(setUps, ({configuration}) => configuration).values()].flatMap((alike) => {
    const sessions = alike.flatMap((own) => own.sessions);
    const setUp = {...alike[0]!, sessions};
    const sessionIds = sessions.map(({sessionId}) => sessionId).filter((id) => listed.has(id));
    return [
      ...settingsSightings(setUp, places),
      ...recorderSightings(setUp, places),
      ...harnessSightings(setUp, places, now),
    ].map((found) => ({...found, sessionIds}));
  });
}

export async function doctorReport(
  history: History,
  selection: Selection = {},
  options: DoctorOptions = {},
): Promise<DoctorReport> {
  const {checksRecorder = true, now = Date.now()} = options;
  const sessions = await history.facet('health', selection);
  const listed = new Set((await history.sessions(selection)).flatMap(({id, isListed}) => (isListed ? id : [])));
  const setUps = await setUpsOf(history, sessions);
  const ofProjects = [
    ...fileSightings(setUps, listed, now),
    ...setUps.flatMap((setUp) => sessionSightings(setUp, now)),
  ];
  const ids = new Set(sessions.map(({sessionId}) => sessionId));
  const isNarrowed = (selection.session ?? selection.project) !== undefined;
  const ofRecorder = (checksRecorder ? recorderErrors(now) : [])
    .filter(
      ({sessionId = '', evidence}) => (!isNarrowed || ids.has(sessionId)) && isInRange(evidence[0]?.at, selection),
    )
    .map(({sessionId, ...found}) => ({...found, sessionIds: sessionId ? [sessionId] : []}));

  const codes = Object.keys(FINDINGS);
  const findings = [...Map.groupBy<string, Placed>([...ofProjects, ...ofRecorder], sightingKey).values()]
    .flatMap((alike) => findingOf(alike) ?? [])
    .sort(
      (a, b) =>
        SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity) ||
        codes.indexOf(a.code) - codes.indexOf(b.code) ||
        b.sessions - a.sessions,
    );
  return {findings, runs: sessions.flatMap(({value}) => value.run ?? []).reverse(), sessions: listed.size};
}
