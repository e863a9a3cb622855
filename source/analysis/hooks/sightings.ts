import {type HookTallies} from './tally.js';

export type ProjectTallies = {readonly project?: string; readonly value: HookTallies};

/** Whether a script had been seen on an event in a project by some time. */
export type WasInPlace = (
  project: string | undefined,
  event: string,
  script: string,
  by: number | undefined,
) => boolean;

function firstSightings(sessions: readonly ProjectTallies[]): Map<string | undefined, Map<string, number>> {
  const projects = new Map<string | undefined, Map<string, number>>();
  for (const {project, value} of sessions) {
    for (const {event, script, seenAt} of value.scripts) {
      if (seenAt === undefined) continue;
      const firsts = projects.getOrInsertComputed(project, () => new Map<string, number>());
      firsts.set(`${event} ${script}`, Math.min(seenAt, firsts.get(`${event} ${script}`) ?? Infinity));
    }
  }
  return projects;
}

export function sightingsIn(sessions: readonly ProjectTallies[]): WasInPlace {
  let projects: ReturnType<typeof firstSightings> | undefined;
  return (project, event, script, by = -Infinity) =>
    ((projects ??= firstSightings(sessions)).get(project)?.get(`${event} ${script}`) ?? Infinity) <= by;
}
