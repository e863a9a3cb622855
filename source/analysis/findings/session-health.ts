import path from 'node:path';
import {callRowsOf, threadsOf, type Session} from '../../session/model.js';
import {type FacetContext} from '../facet.js';
import {countedFirings} from '../hooks/counted-firings.js';
import {hookRulesOf} from '../hooks/matcher.js';
import {type Evidence, type Sighting} from './finding.js';
import {gapSightings} from './gap-checks.js';
import {monitorLog, type MonitorLog} from './monitor-steps.js';
import {recordedRun, type RecordedRun} from './recorded-run.js';
import {runSightings, seenRuns} from './run-checks.js';
import {compacted} from './sighting-groups.js';
import {skillFacts, type SkillFacts} from './skill-checks.js';
import {unfiredSightings} from './unfired-events.js';

/** What `doctor` needs from one session. */
export type SessionHealth = Pick<Session, 'entrypoint' | 'startedAt' | 'endedAt'> & {
  readonly sightings: readonly Sighting[];
  readonly skills: SkillFacts;
  readonly monitors: MonitorLog;
  readonly run?: RecordedRun;
  readonly lastStopBlock?: Evidence;
  /** As hooks know them. */
  readonly tools: readonly string[];
  /** The hook commands that were seen to run. */
  readonly commands: readonly string[];
  /** Every copy of its main transcript. */
  readonly transcripts: readonly string[];
};

export function sessionHealth(session: Session, context: FacetContext): SessionHealth {
  const {entrypoint, startedAt, endedAt} = session;
  const runs = seenRuns(session, countedFirings(session, context));
  const {toolName} = hookRulesOf(session.client);
  const calls = threadsOf(session).flatMap(({rows}) => callRowsOf(rows));
  const stopBlock = runs.findLast(({run}) => run.event === 'Stop' && run.outcome === 'blocked');
  return {
    entrypoint,
    startedAt,
    endedAt,
    sightings: compacted([
      ...runSightings(runs),
      ...gapSightings(session, context.counts),
      ...unfiredSightings(session, context),
    ]),
    skills: skillFacts(session, runs),
    monitors: monitorLog(session, runs, context.counts),
    run: recordedRun(session),
    lastStopBlock: stopBlock?.evidence(stopBlock.run.message),
    tools: [...new Set(calls.flatMap(({call}) => toolName(call) ?? []))],
    commands: [...new Set(runs.map(({command}) => command))],
    transcripts: session.files.filter(
      (file) => [session.id, 'transcript'].includes(path.basename(file).split('.')[0]!) && file.includes('.jsonl'),
    ),
  };
}
