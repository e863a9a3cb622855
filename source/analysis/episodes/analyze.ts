import {isObject} from '../../base/files/json.js';
import {episodeLineSchema} from '../../formats/loggers/schemas.js';
import {isErrorMarker, latestLines} from '../../session/episode-lines.js';
import {digestsOf} from './digest.js';
import {type JudgedEpisode} from './episode-set.js';
import {recommendNode, type ClassificationMap, type Dormancy} from './recommend.js';
import {retroJson, retroOf, type RetroJson} from './retro.js';

export type AnalyzeOptions = {
  /** In place of the default names of discipline-enforcing scripts. */
  readonly discipline?: readonly string[];
  /** Schema 2 wrote no recommendation, so its missed activations are found with these two. */
  readonly classificationMap?: ClassificationMap;
  readonly dormancy?: Dormancy;
};

/**
 * The retrospective of episodes of any schema version, as `retro --json` prints it. An episode's `source.line` is its
 * place in `lines`, from 1.
 */
export function analyze(lines: readonly unknown[], options: AnalyzeOptions = {}): RetroJson {
  const {discipline, classificationMap, dormancy} = options;
  const parsed = lines.flatMap((value, index) =>
    isObject(value) ? {episode: episodeLineSchema.parse(value), source: {file: '', line: index + 1}} : [],
  );
  const episodes = [...Map.groupBy(parsed, ({episode}) => episode.task_id ?? '')].flatMap(([sessionId, own]) => {
    const latest = latestLines(own);
    return digestsOf(latest.map(({episode}) => episode)).map((digest, index): JudgedEpisode => ({
      ...digest,
      recommended:
        digest.version === 2
          ? (recommendNode(digest.taskClass, classificationMap, dormancy) ?? undefined)
          : digest.recommended,
      sessionId,
      origin: 'file',
      source: latest[index]!.source,
    }));
  });
  const observerErrors = parsed.filter(({episode}) => isErrorMarker(episode)).length;
  return retroJson(retroOf({episodes, observerErrors}, discipline));
}
