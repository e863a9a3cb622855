import {type ChangePoint} from '../analysis/episodes/change-point.js';
import {affectedBy} from '../analysis/episodes/change-points.js';
import {changesAt, splitAt} from '../analysis/episodes/compare.js';
import {type JudgedEpisode} from '../analysis/episodes/episode-set.js';
import {loadRetroSet} from '../analysis/episodes/load-retro.js';
import {retroMarkdown} from '../analysis/episodes/retro-markdown.js';
import {retroJson, retroOf} from '../analysis/episodes/retro.js';
import {isoTime} from '../base/time.js';
import {type Command} from './command.js';

function pointJson(point: ChangePoint, episodes: readonly JudgedEpisode[]): object {
  const {name, kind, title, details, at} = point;
  const measures = changesAt(affectedBy(point, episodes), at).map(({name: measure, before, after, verdict}) => [
    measure,
    {before: before.mean, after: after.mean, turnsBefore: before.turns.length, turnsAfter: after.turns.length, verdict},
  ]);
  return {at: isoTime(at), name, kind, title, details, measures: Object.fromEntries(measures)};
}

export const run: Command = async ({history, selection, flags}) => {
  const set = await loadRetroSet(await history(), selection, flags);
  const retro = retroOf(set, flags.discipline);
  const comparison = (point: ChangePoint): object => {
    const [before, after] = splitAt(set.episodes, point.at).map((episodes) => ({
      ...retroJson(retroOf({episodes, observerErrors: 0}, flags.discipline)),
      observerErrorCount: undefined,
    }));
    return {...pointJson(point, set.episodes), before, after};
  };
  return {
    json: () => ({
      ...retroJson(retro),
      changes: set.compare ? undefined : set.points.map((point) => pointJson(point, set.episodes)),
      compare: set.compare && comparison(set.compare),
    }),
    text: () => retroMarkdown(retro, set),
    warnings: set.warnings,
  };
};
