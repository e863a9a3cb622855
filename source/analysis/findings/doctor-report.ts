import {getOrAdd, groupBy} from '../../base/collections.js';
import {type Configuration} from '../../formats/configuration.js';
import {type History, type SessionFacet} from '../history.js';
import {configurationsOf} from '../hooks/hooks-report.js';
import {isInRange, type Selection} from '../selection.js';
import {FINDINGS, type FindingKind} from './catalogue.js';
import {type Finding, type Severity, type Sighting} from './finding.js';
import {recorderSightings, retentionSightings} from './machine-checks.js';
import {BUILT_IN_TOOLS} from './matcher-faults.js';
import {monitorSightings} from './monitor-checks.js';
import {type RecordedRun} from './recorded-run.js';
import {SettingsChecker} from './settings-checks.js';
import {sightingKey, totalOf} from './sighting-groups.js';

export type DoctorReport = {
  /** The most severe first. */
  readonly findings: readonly Finding[];
  /** Newest first. */
  readonly runs: readonly RecordedRun[];
  readonly sessions: number;
};

export type DoctorOptions = {
  /** Whether to report the errors of this machine's recorder. */
  readonly checksRecorder?: boolean;
  readonly now?: number;
};

type Examined = SessionFacet<'health'>;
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
  const total = {subject, ...totalOf(alike)};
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

function sessionSightings({sessionId, value}: Examined, {cleanupPeriodDays}: Configuration, now: number): Sighting[] {
  const isRunning = Math.abs(now - (value.endedAt ?? 0)) < RUNNING_WITHIN_MS;
  return [
    ...value.sightings.map((found) =>
      isRunning && kindOf(found).isNormalWhileRunning ? {...found, ...STILL_RUNNING} : found,
    ),
    ...retentionSightings(sessionId, value.transcripts, cleanupPeriodDays, now),
  ];
}

export async function doctorReport(
  history: History,
  selection: Selection = {},
  options: DoctorOptions = {},
): Promise<DoctorReport> {
  const {checksRecorder = true, now = Date.now()} = options;
  const sessions = await history.facet('health', selection);
  const byProject = groupBy(sessions, ({project}) => project);
  const checker = new SettingsChecker([...new Set([...BUILT_IN_TOOLS, ...sessions.flatMap(({value}) => value.tools)])]);
  const checked = new Map<Configuration, Sighting[]>();
  const ofProjects = (await configurationsOf(history, sessions)).flatMap(({project, configuration}): Placed[] => {
    const own = byProject.get(project) ?? [];
    const sessionIds = own.map(({sessionId}) => sessionId);
    return [
      ...getOrAdd(checked, configuration, () => checker.check(configuration)).map((found) => ({...found, sessionIds})),
      ...own.flatMap((session) => sessionSightings(session, configuration, now)),
      ...monitorSightings(own.map(({value: {monitors, startedAt, endedAt}}) => ({...monitors, startedAt, endedAt}))),
    ];
  });
  const ids = new Set(sessions.map(({sessionId}) => sessionId));
  const isNarrowed = (selection.session ?? selection.project) !== undefined;
  const ofRecorder = (checksRecorder ? recorderSightings(now) : [])
    .filter(
      ({sessionId = '', evidence}) => (!isNarrowed || ids.has(sessionId)) && isInRange(evidence[0]?.at, selection),
    )
    .map(({sessionId, ...found}) => ({...found, sessionIds: sessionId ? [sessionId] : []}));

  const codes = Object.keys(FINDINGS);
  const findings = [...groupBy<Placed, string>([...ofProjects, ...ofRecorder], sightingKey).values()]
    .flatMap((alike) => findingOf(alike) ?? [])
    .sort(
      (a, b) =>
        SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity) ||
        codes.indexOf(a.code) - codes.indexOf(b.code) ||
        b.sessions - a.sessions,
    );
  return {findings, runs: sessions.flatMap(({value}) => value.run ?? []).reverse(), sessions: sessions.length};
}
