import {plural} from '../../base/text/format.js';
import {localDay} from '../../base/time.js';
import {type DoctorReport} from './doctor-report.js';
import {type Finding} from './finding.js';
import {type AgentCounts, type RecordedRun} from './recorded-run.js';

/** `1 error, 2 warnings in 40 sessions` */
export function verdict({findings, sessions}: DoctorReport): string {
  const counts = [...Map.groupBy(findings, ({severity}) => severity)].map(([severity, {length}]) =>
    plural(length, severity === 'info' ? 'note' : severity),
  );
  return `${counts.join(', ') || 'No findings'} in ${plural(sessions, 'session')}`;
}

/** `3 sessions, last on 2026-05-01` */
export function reach({sessions, evidence: [latest]}: Finding): string {
  return plural(sessions, 'session') + (latest?.at === undefined ? '' : `, last on ${localDay(latest.at)}`);
}

export type RunLine = AgentCounts & {readonly run: RecordedRun; readonly isFirst: boolean};

/** A line for each agent of each run. */
export const runLines = (runs: readonly RecordedRun[]): RunLine[] =>
  runs.flatMap((run) => run.agents.map((counts, index) => ({...counts, run, isFirst: index === 0})));

export const agreement = ({events, calls}: AgentCounts): string =>
  calls === null ? 'no transcript' : events === calls ? 'agree' : 'differ';
