import {type Problem} from '../../base/input-error.js';
import {readFrontmatter} from '../../formats/claude/settings/definitions.js';
import {type Configuration, type Definition} from '../../formats/configuration.js';
import {projectFile, warningsOf, type EpisodeOptions} from '../episodes/option-files.js';
import {type History} from '../history.js';
import {isInRange, type Selection} from '../selection.js';
import {accuracyOf, type Accuracy} from './accuracy.js';
import {inventoryOf, type Inventory} from './inventory.js';
import {type Router} from './router.js';
import {Routers} from './routers.js';
import {loggedTrials, replayedTrials} from './trials.js';

export type SkillsReport = Inventory & {
  readonly sessions: number;
  /** From the projects' `skill-accuracy.jsonl`; absent where none has one. */
  readonly logged?: Accuracy;
  /** From today's router over past prompts, and so inferred; absent where there are no bundles. */
  readonly replayed?: Accuracy;
  readonly warnings: readonly string[];
};

/** A subagent type is called by the name in its frontmatter, whatever its file is called. */
async function withCalledName(definition: Definition, problems: Problem[]): Promise<Definition> {
  const name = definition.kind === 'agent' && (await readFrontmatter(definition.file, problems)).name;
  return name ? {...definition, name: definition.name.replace(/[^:]*$/, () => name)} : definition;
}

/** The log names no session, so it cannot be narrowed to one. */
function loggedAccuracy(
  all: readonly Configuration[],
  selection: Selection,
  problems: Problem[],
): Accuracy | undefined {
  const files = new Set(all.flatMap(({localRoot}) => projectFile(localRoot, 'data', 'skill-accuracy.jsonl') ?? []));
  if (files.size === 0 || selection.session !== undefined) return undefined;
  return accuracyOf(
    [...files].flatMap((file) => loggedTrials(file, problems)).filter(({at}) => isInRange(at, selection)),
  );
}

export async function skillsReport(
  history: History,
  selection: Selection = {},
  {routerConfig}: Pick<EpisodeOptions, 'routerConfig'> = {},
): Promise<SkillsReport> {
  const sessions = await history.facet('skillTotals', selection);
  const problems: Problem[] = [];
  const source = new Routers(routerConfig, problems);
  const configurations: Configuration[] = [];
  const routers = new Map<string | undefined, Router>();
  for (const project of new Set([undefined, ...sessions.map((session) => session.project)])) {
    const configuration = await history.configuration(project);
    configurations.push(configuration);
    const router = await source.forProject(configuration);
    if (router) routers.set(project, router);
  }
  const definitions = new Map(configurations.flatMap((own) => own.definitions).map((own) => [own.file, own]));
  const named = await Promise.all([...definitions.values()].map((own) => withCalledName(own, problems)));
  return {
    ...inventoryOf(sessions, named),
    sessions: sessions.length,
    logged: loggedAccuracy(configurations, selection, problems),
    replayed: routers.size > 0 ? accuracyOf(await replayedTrials(history, selection, routers)) : undefined,
    warnings: warningsOf(problems),
  };
}
