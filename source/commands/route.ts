import {existsSync} from 'node:fs';
import path from 'node:path';
import {warningsOf} from '../analysis/episodes/option-files.js';
import {type BundleScore, type RouterConfig} from '../analysis/skills/router.js';
import {Routers} from '../analysis/skills/routers.js';
import {InputError, type Problem} from '../base/input-error.js';
import {plural} from '../base/text/format.js';
import {type Configuration} from '../formats/configuration.js';
import {formatOf} from '../formats/formats.js';
import {type Command, type Invocation} from './command.js';
import {figure, table, type Column} from './table.js';

const points = (title: string, valueOf: (score: BundleScore) => number): Column<BundleScore> =>
  figure(title, (score) => valueOf(score).toFixed(2));

const columns: ReadonlyArray<Column<BundleScore>> = [
  {title: 'BUNDLE', cell: ({bundle}) => bundle, shrinks: true},
  points('KEYWORD', ({layers}) => layers.keyword),
  points('FUZZY', ({layers}) => layers.fuzzy),
  points('TF-IDF', ({layers}) => layers.tfidf),
  points('SCORE', ({score}) => score),
  {title: 'KEPT', cell: ({isSelected}) => (isSelected ? 'yes' : '')},
  {title: 'MATCHED', cell: ({matched}) => matched.join(', '), shrinks: true},
];

/** The current folder's set-up, unless the command line chooses among the logs' projects: then the newest one's. */
async function configurationOf({history, selection, sources}: Invocation): Promise<Configuration> {
  const wanted = selection.project;
  const readsLogs = wanted !== undefined || sources.paths.length > 0;
  const newest = readsLogs ? (await (await history()).sessions(selection)).find(({project}) => project) : undefined;
  if (!newest && wanted !== undefined && !existsSync(wanted)) {
    throw new InputError(`--project ${wanted}: no such folder, and no session's project has that text`);
  }
  const settings = await formatOf(newest?.client ?? selection.client).openSettings(sources);
  return settings.forProject(newest?.project ?? path.resolve(wanted ?? '.'), newest?.configFolder);
}

const originText = ({file, bundles, minScore, maxBundles}: RouterConfig): string =>
  `${plural(bundles.length, 'bundle')} from ${file ?? 'the installed skills'}; ` +
  `at most ${maxBundles} are kept, with a score of ${minScore} or more.`;

export const run: Command = async (invocation) => {
  const {operand: prompt, flags} = invocation;
  const problems: Problem[] = [];
  const router = await new Routers(flags.routerConfig, problems).forProject(await configurationOf(invocation));
  const scores = router?.route(prompt) ?? [];
  const skills = router?.skillsFor(prompt) ?? [];
  const optional = [...new Set(scores.flatMap((score) => (score.isSelected ? score.optional : [])))];
  function* text(width: number): Generator<string> {
    if (!router) return yield 'No router config and no installed skills; name a config with --router-config.';
    yield skills.length > 0 ? `Suggested (inferred): ${skills.join(', ')}` : 'No suggestion.';
    if (optional.length > 0) yield `Optional: ${optional.join(', ')}`;
    if (scores.length > 0) yield* ['', ...table(scores, columns, width)];
    yield* ['', originText(router.config)];
  }
  return {
    json: () => ({
      inferred: true,
      skills,
      optional,
      config: router?.config.file ?? null,
      minScore: router?.config.minScore ?? null,
      maxBundles: router?.config.maxBundles ?? null,
      bundles: scores.map(({isSelected, ...score}) => ({...score, selected: isSelected})),
    }),
    text,
    warnings: warningsOf(problems),
  };
};
