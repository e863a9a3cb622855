import {EPISODE_FILTERS, isSetback, loadEpisodes, promptFinder} from '../../analysis/episodes/episode-set.js';
import {recommendationText, scriptsText} from '../../analysis/episodes/labels.js';
import {safeLine} from '../../base/text/terminal-text.js';
import {span} from '../line.js';
import {type Page} from '../page.js';
import {episodeList, type EpisodeMode} from './episode-list.js';

export const episodesPage: Page = {
  title: 'Episodes',
  async load({history, selection, flags}) {
    const {episodes, warnings} = await loadEpisodes(history, selection, flags);
    const modes: EpisodeMode[] = [
      {name: 'all episodes', episodes},
      {
        name: 'missed activations',
        episodes: episodes.filter(EPISODE_FILTERS.missed),
        none: 'Neither a classification map nor the router names a skill for a turn that used none.',
        column: {
          title: 'recommended',
          width: 18,
          cell: (episode) => span(safeLine(recommendationText(episode)), episode.recommended ? 'warning' : 'inferred'),
        },
      },
      {
        name: 'rework',
        episodes: episodes.filter(EPISODE_FILTERS.rework),
        none: 'No turn ended in rework.',
      },
      {name: 'setbacks', episodes: episodes.filter(isSetback), none: 'No turn was corrected or interrupted.'},
      {
        name: 'hook scripts',
        episodes: episodes.filter(({scripts}) => scripts),
        none: 'No hook script ran in any turn.',
        column: {title: 'hook scripts', cell: (episode) => span(safeLine(scriptsText(episode)), 'hook')},
      },
    ];
    return episodeList(modes, await promptFinder(history, selection), warnings);
  },
};
