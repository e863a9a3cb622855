import {type Problem} from '../../base/input-error.js';
import {type Configuration} from '../../formats/configuration.js';
import {projectFile, warningsOf, type EpisodeOptions} from '../episodes/option-files.js';
import {bySettings, settingsKey} from '../episodes/settings-groups.js';
import {type History} from '../history.js';
import {isInRange, type Selection} from '../selection.js';
import {accuracyOf, type Accuracy} from './accuracy.js';
import {inventoryOf, type Inventory} from './inventory.js';
import {observedAccuracy, type ObservedAccuracy} from './observed-accuracy.js';
import {type Router} from './router.js';
import {Routers} from './routers.js';
import {loggedTrials, replayedTrials} from './trials.js';

export type SkillsReport = Inventory & {
  readonly sessions: number;
  /** From what hooks recommended in the transcripts; absent where none did. */
  readonly observed?: ObservedAccuracy;
  /** From the projects' `skill-accuracy.jsonl`; absent where none has one. */
  readonly logged?: Accuracy;
  /** From today's router over past prompts, and so inferred; absent where there are no bundles. */
  readonly replayed?: Accuracy;
  readonly warnings: readonly string[];
};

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
  const routers = new Map<string, Router>();
  // With no session to name a project, the user's own skills are still listed.
  for (const [first] of sessions.length > 0 ? bySettings(sessions) : [[]]) {
    const configuration = await history.configuration(first?.project, first);
    configurations.push(configuration);
    const router = await source.forProject(configuration);
    if (router) routers.set(settingsKey(first ?? {}), router);
  }
  const definitions = new Map(configurations.flatMap((own) => own.definitions).map((own) => [own.file, own]));
  const inventory = inventoryOf(sessions, definitions.values());
  return {
    ...inventory,
    sessions: sessions.length,
    observed: observedAccuracy(await history.facet('skillAdvice', selection), inventory.skills),
    logged: loggedAccuracy(configurations, selection, problems),
    replayed: routers.size > 0 ? accuracyOf(await replayedTrials(history, selection, routers)) : undefined,
    warnings: warningsOf(problems),
  };
}
