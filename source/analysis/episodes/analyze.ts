import {groupBy} from '../../base/collections.js';
import {isObject} from '../../base/files/json.js';
import {episodeLineSchema} from '../../formats/loggers/schemas.js';
import {isErrorMarker, latestLines} from '../../session/episode-lines.js';
import {digestsOf} from './digest.js';
import {type JudgedEpisode} from './episode-set.js';
import {retroJson, retroOf, type RetroJson} from './retro.js';

/**
 * The retrospective of episodes of any schema version, as `retro --json` prints it. An episode's `source.line` is its
 * place in `lines`, from 1. `discipline` replaces the default names of discipline-enforcing scripts.
 */
export function analyze(lines: readonly unknown[], options: {readonly discipline?: readonly string[]} = {}): RetroJson {
  const parsed = lines.flatMap((value, index) =>
    isObject(value) ? {episode: episodeLineSchema.parse(value), source: {file: '', line: index + 1}} : [],
  );
  const episodes = [...groupBy(parsed, ({episode}) => episode.task_id ?? '')].flatMap(([sessionId, own]) => {
    const latest = latestLines(own);
    return digestsOf(latest.map(({episode}) => episode)).map((digest, index): JudgedEpisode => ({
      ...digest,
      sessionId,
      origin: 'file',
      source: latest[index]!.source,
    }));
  });
  const observerErrors = parsed.filter(({episode}) => isErrorMarker(episode)).length;
  return retroJson(retroOf({episodes, observerErrors}, options.discipline));
}
