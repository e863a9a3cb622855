import {InputError, type Problem} from '../../base/input-error.js';
import {type ConfigurationOptions} from '../../formats/configuration.js';
import {formatOf} from '../../formats/formats.js';
import {loadSessions} from '../../session/walk-sessions.js';
import {SecretMasker} from '../secrets/masker.js';
import {type PromptedTurn} from '../turns.js';
import {classifierOf} from './classify.js';
import {deriveEpisodes} from './derive.js';
import {DIRECT} from '../../session/episode-lines.js';
import {type Episode} from './episode.js';
import {finishEpisode} from './finish.js';
import {readClassRules, readRecommender, type EpisodeOptions} from './option-files.js';

export type TranscriptOptions = ConfigurationOptions &
  Omit<EpisodeOptions, 'routerConfig'> & {
    /** The project, where the transcript names none. */
    readonly cwd?: string;
    /** Chooses among the turns; all are given by default. */
    readonly pick?: (turns: readonly PromptedTurn[]) => readonly PromptedTurn[];
    /** Maps and rules that could not be read are added to it. */
    readonly problems?: Problem[];
  };

/** The episodes of one transcript and its subagents, oldest first, with secrets masked. */
export async function parseTranscript(file: string, options: TranscriptOptions = {}): Promise<Episode[]> {
  const {cwd, pick = (turns) => turns, problems = []} = options;
  const loaded = loadSessions([file]);
  const session = loaded.sessions.find(({hasTranscript}) => hasTranscript);
  if (!session) throw new InputError(`${file}: ${loaded.problems[0]?.message ?? 'holds no transcript'}`);
  const project = session.project ?? cwd;
  const settings = await formatOf(session.client).openSettings(options);
  const configuration = await settings.forProject(project, session.configFolder);
  const recommend = readRecommender(configuration.localRoot, options, problems);
  const rules = options.classRules === undefined ? undefined : readClassRules(options.classRules, problems);
  const classify = rules && classifierOf(rules);

  const derived = deriveEpisodes({...session, project}, configuration);
  const masker = new SecretMasker();
  const picked = new Set(pick(derived.map(({turn}) => turn)));
  return Promise.all(
    derived
      .filter(({turn}) => picked.has(turn))
      .map(({turn, episode}) => {
        const {node_chosen: node, task_classification: builtIn} = episode.primary_rationale;
        const taskClass = classify?.(turn.prompt.text) ?? builtIn;
        return finishEpisode(episode, masker, {
          taskClass,
          recommended: (node === DIRECT && recommend?.(taskClass)) || undefined,
        });
      }),
  );
}
