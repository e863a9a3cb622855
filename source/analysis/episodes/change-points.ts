import {existsSync} from 'node:fs';
import path from 'node:path';
import {isLocalPath} from '../../base/files/folders.js';
import {InputError, type Problem} from '../../base/input-error.js';
import {dayAndMinute, requireMoment} from '../../base/time.js';
import {type History} from '../history.js';
import {SecretMasker} from '../secrets/masker.js';
import {isInRange, type Selection} from '../selection.js';
import {type ChangePoint} from './change-point.js';
import {type JudgedEpisode} from './episode-set.js';
import {improvementsIn, readImprovement} from './improvements.js';
import {lastSaves, notedChanges} from './settings-changes.js';
import {bySettings} from './settings-groups.js';

export const datePoint = (name: string, at: number, title: string): ChangePoint => ({
  name,
  kind: 'date',
  at,
  title,
  details: [],
});

export const affectedBy = ({projects}: ChangePoint, episodes: readonly JudgedEpisode[]): readonly JudgedEpisode[] =>
  projects ? episodes.filter(({project}) => projects.includes(project)) : episodes;

/** The recorded improvements and hook changes of the selected projects, newest first, with secrets masked. */
export async function changePoints(
  history: History,
  selection: Selection,
  problems: Problem[],
): Promise<ChangePoint[]> {
  const sessions = await history.facet('hookSets', selection);
  const recorded = new Set(sessions.filter(({value}) => value.length > 0).map(({project}) => project));
  const found = new Map<string, ChangePoint & {projects: Array<string | undefined>}>();
  for (const [first] of bySettings(sessions)) {
    const {project, repository = ''} = first!;
    const configuration = await history.configuration(project, first);
    // A session in a subfolder or a worktree is affected by its repository's improvements too.
    const roots = new Set([configuration.localRoot ?? '', repository].filter(isLocalPath));
    const improvements = [...roots].flatMap((root) => improvementsIn(root, problems));
    for (const point of [...improvements, ...(recorded.has(project) ? [] : lastSaves(configuration))]) {
      found.getOrInsertComputed(point.name, () => ({...point, projects: []})).projects.push(project);
    }
  }
  const points = [...found.values(), ...notedChanges(sessions)].filter(({at}) => isInRange(at, selection));
  return masked(points.sort((a, b) => b.at - a.at));
}

async function masked(points: readonly ChangePoint[]): Promise<ChangePoint[]> {
  const masker = new SecretMasker();
  const all: ChangePoint[] = [];
  for (const point of points)
    all.push({...point, ...(await masker.json({title: point.title, details: point.details}))});
  return all;
}

/** Reads `--compare`: a listed point's name, an improvement's slug or folder, or a date. */
export async function findPoint(
  text: string,
  points: readonly ChangePoint[],
  problems: Problem[],
): Promise<ChangePoint> {
  const name = path.basename(text);
  const named = points.filter((point) => point.name === name || point.name.slice('YYYYMMDD-HHMMSS-'.length) === name);
  if (named.length > 1) throw new InputError(`--compare ${text} could be ${named.map((own) => own.name).join(' or ')}`);
  const folder = named.length === 0 && existsSync(text) ? readImprovement(path.resolve(text), problems) : undefined;
  const [point] = folder ? await masked([folder]) : named;
  if (point) return point;
  if (/^\d{8}-\d{6}/.test(name)) throw new InputError(`--compare ${text}: no such change here; retro lists them`);
  const at = requireMoment('no recorded change has that name, and --compare otherwise', text, 'start');
  return datePoint(text, at, dayAndMinute(at));
}
