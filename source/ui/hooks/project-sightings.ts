import {setTimeout as sleep} from 'node:timers/promises';
import {type History} from '../../analysis/history.js';
import {sightingsIn, type WasInPlace} from '../../analysis/hooks/sightings.js';
import {memoised} from '../../base/memo.js';

/** The pane is drawn at each step through the list, so an answer is kept for a while and waited for only briefly. */
const KEPT_MS = 30_000;
const WAIT_MS = 300;

type Answer = {readonly askedAt: number; readonly sightings: Promise<WasInPlace | undefined>};

const answersOf = memoised((_history: History) => new Map<string, Answer>());

/** Which hooks a project's sessions have shown to be in place. Undefined while the logs are still being indexed. */
export function projectSightings(history: History, project: string): Promise<WasInPlace | undefined> {
  const answers = answersOf(history);
  if (Date.now() - (answers.get(project)?.askedAt ?? 0) > KEPT_MS) {
    const sightings = history.facet('hooks', {project}).then(sightingsIn, () => undefined);
    answers.set(project, {askedAt: Date.now(), sightings});
  }
  return Promise.race([answers.get(project)!.sightings, sleep(WAIT_MS, undefined, {ref: false})]);
}
