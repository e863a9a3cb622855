import {localDay} from '../../base/time.js';
import {episodeFieldsSchema} from '../../session/episode-fields.js';
import {eventsOfKind, latestLines, scriptRunsOf} from '../../session/episode-lines.js';
import {type Session} from '../../session/model.js';
import {type FacetContext} from '../facet.js';
import {EPISODE_EVENT, type HookTallies, type Tally} from './tally.js';

export const isKnownByEpisodes = ({episodeLines, hasTranscript, events}: Session): boolean =>
  episodeLines.length > 0 && !hasTranscript && events.length === 0;

/** How often each matcher fired, by a session's episodes. */
export function episodeFirings({episodeLines}: Session): Map<string, number> {
  const firings = new Map<string, number>();
  for (const {episode} of latestLines(episodeLines)) {
    for (const {counts} of eventsOfKind(episodeFieldsSchema.parse(episode), 'hook_fired')) {
      for (const [matcher, count] of counts ?? []) firings.set(matcher, (firings.get(matcher) ?? 0) + count);
    }
  }
  return firings;
}

/** The hooks of a session known only by its episodes. A line counts runs by script, and does not say on which event. */
export function episodeTallies({episodeLines}: Session, {counts}: FacetContext): HookTallies {
  const indexes = new Map<string, number>();
  const tallies = latestLines(episodeLines)
    .filter(counts)
    .flatMap(({episode, at}) =>
      scriptRunsOf(episodeFieldsSchema.parse(episode)).map(([script, observed, inferred, blocks, errors]): Tally => {
        const index = indexes.getOrInsertComputed(script, () => indexes.size);
        return [
          index,
          EPISODE_EVENT,
          at === undefined ? '' : localDay(at),
          observed,
          inferred,
          0,
          [],
          {blocks, errors},
        ];
      }),
    );
  return {scripts: [...indexes.keys()].map((script) => ({event: EPISODE_EVENT, script, command: ''})), tallies};
}
