import {type Problem} from '../../base/input-error.js';
import {type History} from '../history.js';
import {type Selection} from '../selection.js';
import {type ChangePoint} from './change-point.js';
import {affectedBy, changePoints, findPoint} from './change-points.js';
import {splitAt} from './compare.js';
import {loadEpisodes, type EpisodeSet} from './episode-set.js';
import {warningsOf, type EpisodeOptions} from './option-files.js';

export type RetroSet = EpisodeSet & {
  /** Newest first. */
  readonly points: readonly ChangePoint[];
  /** The point that `compare` names. The episodes are then only those that it can have affected. */
  readonly compare?: ChangePoint;
};

/** The selected episodes, with the changes that they can be compared around. */
export async function loadRetroSet(
  history: History,
  selection: Selection,
  options: EpisodeOptions & {readonly compare?: string},
): Promise<RetroSet> {
  const problems: Problem[] = [];
  const all = await changePoints(history, selection, problems);
  const compare = options.compare === undefined ? undefined : await findPoint(options.compare, all, problems);
  const set = await loadEpisodes(history, selection, options);
  // A file's time is a weak sign of a change, and is listed only where it divides the turns.
  const points = all.filter(
    (point) =>
      point.kind !== 'saved' || splitAt(affectedBy(point, set.episodes), point.at).every(({length}) => length > 0),
  );
  const episodes = compare ? affectedBy(compare, set.episodes) : set.episodes;
  return {...set, episodes, points, compare, warnings: [...set.warnings, ...warningsOf(problems)]};
}
