import {EPISODE_FILTERS, loadEpisodes, promptFinder} from '../../analysis/episodes/episode-set.js';
import {type Page} from '../page.js';
import {episodeList} from './episode-list.js';

export const episodesPage: Page = {
  title: 'Episodes',
  async load({history, selection, flags}) {
    const {episodes, warnings} = await loadEpisodes(history, selection, flags);
    const modes = [
      {name: 'all', episodes},
      {
        name: 'missed activations',
        episodes: episodes.filter(EPISODE_FILTERS.missed),
        none: 'No direct turn had a node in a classification map, or a router suggestion.',
      },
      {
        name: 'rework',
        episodes: episodes.filter(EPISODE_FILTERS.rework),
        none: 'No turn was followed by a correction.',
      },
    ];
    return episodeList(modes, await promptFinder(history, selection), warnings);
  },
};
