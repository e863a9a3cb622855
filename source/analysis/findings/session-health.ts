import {rowsOfKind, threadsOf, type Session} from '../../session/model.js';
import {type FacetContext} from '../facets.js';
import {countedFirings} from '../hooks/counted-firings.js';
import {type Sighting} from './finding.js';
import {gapSightings} from './gap-checks.js';
import {monitorLog, type MonitorLog} from './monitor-steps.js';
import {recordedRun, type RecordedRun} from './recorded-run.js';
import {runSightings, seenRuns} from './run-checks.js';
import {compacted} from './sighting-groups.js';

/** What `doctor` needs from one session. */
export type SessionHealth = {
  readonly startedAt?: number;
  readonly endedAt?: number;
  readonly sightings: readonly Sighting[];
  readonly monitors: MonitorLog;
  readonly run?: RecordedRun;
  readonly tools: readonly string[];
  /** Every copy of its main transcript. */
  readonly transcripts: readonly string[];
};

export function sessionHealth(session: Session, context: FacetContext): SessionHealth {
  const runs = seenRuns(session, countedFirings(session, context));
  const calls = threadsOf(session).flatMap(({rows}) => rowsOfKind(rows, 'tool'));
  return {
    startedAt: session.startedAt,
    endedAt: session.endedAt,
    sightings: compacted([
      ...runSightings(runs, session, context.configuration),
      ...gapSightings(session, context.counts),
    ]),
    monitors: monitorLog(session, runs, context.counts),
    run: recordedRun(session),
    tools: [...new Set(calls.map(({call}) => call.name))],
    transcripts: session.files.filter(
      (file) => file.endsWith(`${session.id}.jsonl`) || file.endsWith('transcript.jsonl'),
    ),
  };
}
