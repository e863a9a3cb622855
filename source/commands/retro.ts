import {splitAt} from '../analysis/episodes/compare.js';
import {loadEpisodes} from '../analysis/episodes/episode-set.js';
import {retroMarkdown} from '../analysis/episodes/retro-markdown.js';
import {retroJson, retroOf} from '../analysis/episodes/retro.js';
import {isoTime, requireMoment} from '../base/time.js';
import {type Command} from './command.js';

export const run: Command = async ({history, selection, flags}) => {
  const compare = flags.compare === undefined ? undefined : requireMoment('--compare', flags.compare, 'start');
  const set = await loadEpisodes(await history(), selection, flags);
  const retro = retroOf(set, flags.discipline);
  const comparison = (at: number): object => {
    const [before, after] = splitAt(set.episodes, at).map((episodes) => ({
      ...retroJson(retroOf({episodes, observerErrors: 0}, flags.discipline)),
      observerErrorCount: undefined,
    }));
    return {at: isoTime(at), before, after};
  };
  return {
    json: () => ({...retroJson(retro), compare: compare === undefined ? undefined : comparison(compare)}),
    text: () => retroMarkdown(retro, compare),
    warnings: set.warnings,
  };
};
