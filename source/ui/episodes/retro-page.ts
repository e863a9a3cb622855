import {OUTCOMES} from '../../analysis/episodes/episode.js';
import {outcomeLabel, sampleText} from '../../analysis/episodes/labels.js';
import {loadRetroSet} from '../../analysis/episodes/load-retro.js';
import {retroMarkdown} from '../../analysis/episodes/retro-markdown.js';
import {retroOf} from '../../analysis/episodes/retro.js';
import {span} from '../line.js';
import {type Page} from '../page.js';
import {pointItems} from './compare-page.js';
import {actionItems, factorItems, missedItems, outcomeItems, scriptItems} from './retro-items.js';
import {warningLines} from './sections.js';

const LATEST_POINTS = 3;

export const retroPage: Page = {
  title: 'Retrospective',
  async load({history, selection, flags}) {
    const set = await loadRetroSet(history, selection, {...flags, compare: undefined});
    const retro = retroOf(set, flags.discipline);
    return {
      modes: ['all outcomes', ...OUTCOMES.map(outcomeLabel)],
      empty: 'No episodes here.',
      copy: () => [...retroMarkdown(retro, set)].join('\n'),
      layout(width, mode) {
        const warnings = warningLines(set.warnings, width);
        if (retro.all.episodes.length === 0) return {header: warnings, items: []};
        const view = {width, outcome: OUTCOMES[mode - 1]};
        return {
          header: [[span(sampleText(retro.all.episodes)), span(' · outcomes inferred', 'muted')], ...warnings],
          items: [
            ...actionItems(retro, width),
            ...pointItems(set.points.slice(0, LATEST_POINTS), set, width),
            ...outcomeItems(retro, view),
            ...factorItems(retro, view),
            ...scriptItems(retro, width),
            ...missedItems(retro, view),
          ],
        };
      },
    };
  },
};
