import {getOrAdd} from '../../base/collections.js';
import {isObject} from '../../base/files/json.js';
import {type Session} from '../../session/model.js';
import {emptyRow, type HookRow} from './hook-rows.js';

/** An episode line counts firings by matcher and runs by script, and does not tie the two together. */
export type EpisodeHooks = {readonly firings: ReadonlyMap<string, number>; readonly scripts: readonly HookRow[]};

const countsIn = (value: unknown): Map<string, number> =>
  new Map(
    Object.entries(isObject(value) ? value : {}).filter(
      (entry): entry is [string, number] => typeof entry[1] === 'number',
    ),
  );

/** The hooks of a session known only by its episodes. A run is inferred unless its line says otherwise. */
export function episodeHooks({episodeLines}: Session): EpisodeHooks {
  // A blocked Stop writes its episode twice, and the last wins.
  const episodes = new Map(
    episodeLines.filter(({episode}) => !episode.observer_error).map(({episode, at, line}) => [at ?? line, episode]),
  );
  const fired = [...episodes.values()]
    .flatMap((episode) => episode['events'])
    .filter(isObject)
    .filter((event) => event['kind'] === 'hook_fired');
  const firings = new Map<string, number>();
  const scripts = new Map<string, HookRow>();
  for (const event of fired) {
    for (const [matcher, count] of countsIn(event['counts'])) firings.set(matcher, (firings.get(matcher) ?? 0) + count);
    const inferredParts = countsIn(event['scripts_inferred'] ?? event['scripts']);
    for (const [script, runs] of countsIn(event['scripts'])) {
      const row = getOrAdd(scripts, script, () => emptyRow('', '', script));
      const inferred = Math.min(runs, inferredParts.get(script) ?? 0);
      row.inferred += inferred;
      row.observed += runs - inferred;
    }
  }
  return {firings, scripts: [...scripts.values()]};
}
