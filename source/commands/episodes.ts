import {EPISODE_FILTERS, isAnalysed, loadEpisodes, type JudgedEpisode} from '../analysis/episodes/episode-set.js';
import {evidenceText} from '../analysis/episodes/evidence.js';
import {finishEpisode} from '../analysis/episodes/finish.js';
import {
  HEURISTIC_NOTE,
  outcomeText,
  recommendationText,
  sampleText,
  scriptsText,
  skillText,
} from '../analysis/episodes/labels.js';
import {SecretMasker} from '../analysis/secrets/masker.js';
import {shortId} from '../base/text/format.js';
import {dayAndMinute} from '../base/time.js';
import {type Command} from './command.js';
import {table, type Column} from './table.js';

const columns: ReadonlyArray<Column<JudgedEpisode>> = [
  {title: 'STARTED', cell: ({startedAt}) => dayAndMinute(startedAt)},
  {title: 'SESSION', cell: ({sessionId}) => shortId(sessionId), shrinks: true},
  {title: 'CLASS', cell: ({taskClass}) => taskClass},
  {title: 'SKILL', cell: skillText, shrinks: true},
  {title: 'RECOMMENDED', cell: recommendationText, shrinks: true},
  {title: 'OUTCOME', cell: outcomeText},
  {title: 'EVIDENCE', cell: (episode) => (isAnalysed(episode) ? evidenceText(episode.evidence) : '')},
  {title: 'CALLS', cell: ({calls}) => calls, align: 'right'},
  {title: 'HOOK SCRIPTS', cell: scriptsText, shrinks: true},
];

async function episodesJson(episodes: readonly JudgedEpisode[]): Promise<object[]> {
  const masker = new SecretMasker();
  const records: object[] = [];
  for (const episode of episodes) {
    const {record, origin, outcome, evidence, suggested, source} = episode;
    records.push({
      ...(await finishEpisode(record!, masker, origin === 'file' ? undefined : episode)),
      inferred_outcome: isAnalysed(episode) ? outcome : undefined,
      inferred_evidence: isAnalysed(episode) ? evidence : undefined,
      inferred_skill: suggested,
      source,
    });
  }
  return records;
}

export const run: Command = async ({history, selection, flags}) => {
  const set = await loadEpisodes(await history(), selection, flags, flags.json ? 'episodeRecords' : 'episodes');
  const episodes = set.episodes.filter(
    (episode) =>
      (!flags.missed || EPISODE_FILTERS.missed(episode)) && (!flags.rework || EPISODE_FILTERS.rework(episode)),
  );
  const records = flags.json ? await episodesJson(episodes) : [];
  const notes = ['', `${sampleText(episodes)}. ~ marks what is inferred.`, HEURISTIC_NOTE];
  return {
    json: () => records,
    text: (width) => (episodes.length > 0 ? table(episodes, columns, width).concat(notes) : ['No episodes.']),
    warnings: set.warnings,
  };
};
