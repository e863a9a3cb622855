import {localDay, localTime} from '../../base/time.js';
import {type Configuration} from '../../formats/configuration.js';
import {isRecorder} from '../../formats/hooks/recorder-command.js';
import {type SessionFacet} from '../history.js';
import {type ChangePoint} from './change-point.js';
import {type HookSet} from './hook-sets.js';
import {bySettings} from './settings-groups.js';

const stamp = (at: number): string => `${localDay(at).replaceAll('-', '')}-${localTime(at).replaceAll(':', '')}`;

function differences({hooks: before}: HookSet, {hooks: after}: HookSet): string[] {
  return Object.keys({...after, ...before}).flatMap((name) => {
    if (before[name] === after[name]) return [];
    return `${before[name] ? (after[name] ? 'changed' : 'removed') : 'added'} ${name}`;
  });
}

/** The times at which a project's hooks differed from the recorder's note before. */
export function notedChanges(sessions: ReadonlyArray<SessionFacet<'hookSets'>>): ChangePoint[] {
  const changes = bySettings(sessions).flatMap((own) => {
    const sets = own.flatMap(({value}) => value).sort((a, b) => a.at - b.at);
    return sets.slice(1).flatMap((set, index) => {
      const details = differences(sets[index]!, set);
      return details.length > 0 ? {details, since: sets[index]!.at, at: set.at, project: own[0]!.project} : [];
    });
  });
  const points: Array<ChangePoint & {projects: Array<string | undefined>}> = [];
  for (const {details, since, at, project} of changes.sort((a, b) => a.at - b.at)) {
    // One edit of the user's settings is noted in each project at its next session.
    const same = points.findLast((point) => point.at > since && point.details.join() === details.join());
    const title = details[0]!.replace(/\S+\//, '') + (details.length > 1 ? `, and ${details.length - 1} more` : '');
    if (same) same.projects.push(project);
    else points.push({name: `${stamp(at)}-hooks`, kind: 'hooks', at, title, details, projects: [project]});
  }
  return points;
}

/** When each settings file with hooks was last saved: all that is known of a change without the recorder. */
export function lastSaves({handlers}: Configuration): ChangePoint[] {
  const own = handlers.filter(
    (handler) => ['user', 'project', 'local'].includes(handler.scope) && !isRecorder(handler),
  );
  return [...new Map(own.map((handler) => [handler.file, handler])).values()].map(({file, scope, modifiedAt: at}) => ({
    name: `${stamp(at)}-${scope}-settings`,
    kind: 'saved',
    at,
    title: `the ${scope} settings were last saved`,
    details: [file],
  }));
}
