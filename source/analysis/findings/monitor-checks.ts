import {firstIndexWhere} from '../../base/collections.js';
import {matches} from '../hooks/matcher.js';
import {sighting, type Sighting} from './finding.js';
import {shortened} from './hook-title.js';
import {type MonitorLog, type MonitorStep, type Raise} from './monitor-steps.js';
import {scriptBytes, scriptFile} from './script-faults.js';
import {type SetUp} from './set-up.js';

type MonitoredSession = MonitorLog & {readonly startedAt?: number; readonly endedAt?: number};

/** `process` is the same for sessions that `/clear` links. `until` is the last time that it is known to be alive. */
type Life = Raise & {readonly at: number; readonly process: Process; until: number};
type Process = {alive: Life[]};
type Request = Extract<MonitorStep, {kind: 'request'}>;

/** The old session's last record can be written a moment after the new one's first. */
const CLEAR_SLACK_MS = 2000;
/** The notice of a Monitor's end waits for a pause in the turn, so it can follow the call that replaced it. */
const LATE_NOTICE_MS = 60_000;
const KILLS = /\b(?:Stop-Process|taskkill|pkill|killall|kill)\b(?! -0)/i;
const PER_SESSION = /SESSION_ID|\$\$|\$\{?PPID/;

const named = ({command}: Raise): string => `\`${shortened(command)}\``;

/** Follows one session's steps. Its process keeps what is still alive, for the session after a `/clear`. */
function follow({steps, endedAt = 0}: MonitoredSession, process: Process, lives: Life[]): Sighting[] {
  const duplicates: Array<{readonly twin: Life; readonly at: number; readonly found: Sighting}> = [];
  const endedUnasked = new Map<Life | undefined, number>();
  let request: Request | undefined;
  const end = (at: number, hasEnded: (life: Life) => boolean): void => {
    for (const life of process.alive) life.until = Math.min(at, life.expiresAt ?? at);
    process.alive = process.alive.filter((life) => !hasEnded(life));
  };
  let lastAt = 0;
  for (const step of steps) {
    // A resumed session says nothing about when its old process ended.
    if (step.kind === 'exit') end(lastAt, () => true);
    else end((lastAt = step.at), ({expiresAt = Infinity}) => expiresAt <= step.at);
    if (step.kind === 'request' && process.alive.length === 0) request ??= step;
    if (step.kind === 'end') {
      const stopped =
        process.alive.find(({taskId}) => taskId === step.taskId) ?? process.alive.find(({taskId}) => !taskId);
      if (!step.isByAgent) endedUnasked.set(stopped, step.at);
      end(step.at, (life) => life === stopped);
    }
    if (step.kind !== 'raise') continue;
    request = undefined;
    const twin = process.alive.findLast(({command}) => command === step.command);
    if (twin)
      duplicates.push({
        twin,
        at: step.at,
        found: sighting('monitor-duplicate', named(step), [twin.evidence, step.evidence], {count: 1}),
      });
    lives.push({...step, process, until: step.at});
    process.alive.push(lives.at(-1)!);
  }
  end(endedAt, () => false);
  const found = duplicates.flatMap((one) =>
    (endedUnasked.get(one.twin) ?? Infinity) - one.at < LATE_NOTICE_MS ? [] : one.found,
  );
  return request ? [...found, sighting('monitor-not-raised', request.hook, [request.evidence])] : found;
}

function sharedInboxes(lives: readonly Life[]): Sighting[] {
  const watching = lives.filter(({isInbox, command}) => isInbox && !PER_SESSION.test(command));
  return [...Map.groupBy(watching, ({command}) => command).values()].flatMap((alike) => {
    let longest: Life | undefined;
    return alike
      .sort((a, b) => a.at - b.at)
      .flatMap((life) => {
        const other = longest;
        if (!longest || life.until > longest.until) longest = life;
        const overlaps = other && other.process !== life.process && other.until > life.at;
        return overlaps ? sighting('monitor-shared', named(life), [other.evidence, life.evidence]) : [];
      });
  });
}

/** Whether a hook that runs on `/clear` kills processes. Most sweep in silence, so its script is read. */
const sweepsOnClear = (setUp: SetUp): boolean =>
  setUp.configuration.handlers
    .filter(({event, pattern}) => event.startsWith('Session') && matches(event, pattern, 'clear'))
    .some((handler) => {
      const file = scriptFile(handler, setUp);
      return KILLS.test(
        `${handler.command}\n${
          file
            ? scriptBytes(file)
                .toString()
                .replace(/^\s*(?:#|\/\/).*/gm, '')
            : ''
        }`,
      );
    });

/** A `/clear` names no session, so it is taken to follow the last one active. */
export function monitorSightings(setUp: SetUp): Sighting[] {
  const sessions = setUp.sessions.map(({value: {monitors, startedAt, endedAt}}) => ({...monitors, startedAt, endedAt}));
  if (sessions.every(({steps}) => steps.every(({kind}) => kind === 'exit'))) return [];
  const outlivesClear = !sweepsOnClear(setUp);
  const byEnd = sessions.toSorted((a, b) => (a.endedAt ?? 0) - (b.endedAt ?? 0));
  const processes = new Map<MonitoredSession, Process>();
  const lives: Life[] = [];
  const found = sessions.flatMap((session) => {
    const after = firstIndexWhere(byEnd, ({endedAt = 0}) => endedAt > (session.startedAt ?? 0) + CLEAR_SLACK_MS);
    const previous = byEnd.slice(Math.max(0, after - 2), after).findLast((other) => other !== session);
    const process = (session.startsByClear && outlivesClear && previous && processes.get(previous)) || {alive: []};
    processes.set(session, process);
    return follow(session, process, lives);
  });
  return [...found, ...sharedInboxes(lives)];
}
