import {sumOf} from '../../base/collections.js';
import {type Problem} from '../../base/input-error.js';
import {type History, type SessionFacet} from '../history.js';
import {type Selection} from '../selection.js';
import {Routers} from '../skills/routers.js';
import {type PromptClassifier} from './classify.js';
import {DIRECT} from '../../session/episode-lines.js';
import {maskNames} from './masked-names.js';
import {badLinesProblem, readClassRules, readRecommender, warningsOf, type EpisodeOptions} from './option-files.js';
import {parallelTurns} from './parallel.js';
import {type SessionEpisode} from './session-episodes.js';
import {bySettings} from './settings-groups.js';

/** An episode with all that today's maps, rules and other sessions add to it. */
export type JudgedEpisode = Writable<SessionEpisode> &
  Omit<SessionFacet<'episodes'>, 'value' | 'startedAt' | 'endedAt'> & {
    /** The router's first choice, in a project with no map. Inferred. */
    suggested?: string;
    /** What to show for each inline hook, whose name is a hash. */
    scriptLabels?: ReadonlyMap<string, string>;
  };

type Writable<Value> = {-readonly [Key in keyof Value]: Value[Key]};

export type EpisodeSet = {
  /** Oldest first. */
  readonly episodes: readonly JudgedEpisode[];
  readonly observerErrors: number;
  readonly warnings: readonly string[];
};

export const isAnalysed = ({version}: JudgedEpisode): boolean => version >= 2;

export const isMissed = (episode: JudgedEpisode): boolean =>
  episode.node === DIRECT && episode.recommended !== undefined;

export const isSetback = ({outcome}: JudgedEpisode): boolean => outcome === 'rework' || outcome === 'partial';

export const sessionCount = (episodes: readonly JudgedEpisode[]): number =>
  new Set(episodes.map(({sessionId}) => sessionId)).size;

export const EPISODE_FILTERS = {
  missed: (episode: JudgedEpisode) => isMissed(episode) || episode.suggested !== undefined,
  rework: ({outcome}: JudgedEpisode) => outcome === 'rework',
};

export type PromptFinder = (turn: Partial<Pick<JudgedEpisode, 'sessionId' | 'turn' | 'origin'>>) => string | undefined;

/** Finds the start of an episode's prompt in its transcript. */
export async function promptFinder(history: History, selection: Selection): Promise<PromptFinder> {
  const sessions = await history.facet('prompts', selection);
  const texts = new Map(sessions.map(({sessionId, value}) => [sessionId, new Map(value.map((p) => [p.turn, p.text]))]));
  return ({sessionId = '', turn = 0, origin}) => (origin === 'file' ? undefined : texts.get(sessionId)?.get(turn));
}

const flatten = (sessions: ReadonlyArray<SessionFacet<'episodes'>>): JudgedEpisode[] =>
  sessions.flatMap(({sessionId, project, repository, client, configFolder, value}) =>
    value.episodes.map((episode) => ({sessionId, project, repository, client, configFolder, ...episode})),
  );

async function markParallel(episodes: readonly JudgedEpisode[], history: History, selection: Selection): Promise<void> {
  const {sessionId, project} = episodes[0] ?? {};
  const neighbours = selection.session && project ? flatten(await history.facet('episodes', {project})) : [];
  const parallel = parallelTurns([...episodes, ...neighbours.filter((other) => other.sessionId !== sessionId)]);
  for (const episode of episodes) episode.isParallel ||= parallel.has(episode);
}

async function ownClassifier(file: string | undefined, problems: Problem[]): Promise<PromptClassifier | undefined> {
  const rules = file === undefined ? undefined : readClassRules(file, problems);
  return rules && (await import('./classify.js')).classifierOf(rules);
}

function badLineProblems(sessions: ReadonlyArray<SessionFacet<'episodes'>>): Problem[] {
  const lines = sessions.flatMap(({value}) => value.badLines).sort((a, b) => a.line - b.line);
  return [...Map.groupBy(lines, ({file}) => file)].map(([file, own]) =>
    badLinesProblem(
      file,
      own.map(({line}) => line),
    ),
  );
}

/** The selected episodes. With the facet `episodeRecords`, each has its whole `record`. */
export async function loadEpisodes(
  history: History,
  selection: Selection = {},
  options: EpisodeOptions = {},
  facet: 'episodes' | 'episodeRecords' = 'episodes',
): Promise<EpisodeSet> {
  const sessions = await history.facet(facet, selection);
  const episodes = flatten(sessions).sort((a, b) => (a.startedAt ?? 0) - (b.startedAt ?? 0));
  await markParallel(episodes, history, selection);

  const problems = badLineProblems(sessions);
  const classify = await ownClassifier(options.classRules, problems);
  const routers = new Routers(options.routerConfig, problems);
  let promptOf: PromptFinder | undefined;
  // An episode that is known only from a file stays as it was written, but schema 2 wrote no recommendation.
  const open = episodes.filter(({origin, version}) => origin !== 'file' || version === 2);
  for (const own of bySettings(open)) {
    const configuration = await history.configuration(own[0]!.project, own[0]);
    const recommend = readRecommender(configuration.localRoot, options, problems);
    const router = recommend ? undefined : await routers.forProject(configuration);
    if (classify || router) promptOf ??= await promptFinder(history, selection);
    for (const episode of own) {
      if (classify && episode.origin !== 'file') episode.taskClass = classify(promptOf!(episode) ?? '');
      if (episode.node !== DIRECT || classify || options.classificationMap) episode.recommended = undefined;
      if (episode.node !== DIRECT) continue;
      episode.recommended ??= recommend?.(episode.taskClass) ?? undefined;
      if (router && !episode.recommended) episode.suggested = router.skillsFor(promptOf!(episode) ?? '')[0];
    }
  }
  const commands = sessions.flatMap(({value}) => Object.entries(value.inlineCommands));
  await maskNames(episodes, commands);
  return {episodes, observerErrors: sumOf(sessions, ({value}) => value.observerErrors), warnings: warningsOf(problems)};
}
