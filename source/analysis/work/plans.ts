import {projectPath} from '../../base/project-path.js';
import {type Session} from '../../session/model.js';
import {changedFiles, type ChangedFile} from '../reading/changed-files.js';
import {starterRowOf} from '../reading/links.js';
import {plannedAgents, plannedPaths, slashed} from './plan-names.js';
import {isPlanFile, planStatements, type PlanStatement} from './plan-statements.js';
import {spotOf, type Spotted} from './spot.js';

type Done = Spotted<{readonly name: string}>;

export type Comparison = {
  readonly asPlanned: readonly Done[];
  readonly notPlanned: readonly Done[];
  /** Named in the plan, and not changed or not started. */
  readonly notTouched: readonly string[];
};

/** A plan beside what was done from then until the next plan. */
export type Plan = PlanStatement & {readonly files: Comparison; readonly agents: Comparison};

const endsWithPath = (path: string, end: string): boolean => path === end || path.endsWith(`/${end}`);
const isSameFile = (a: string, b: string): boolean => endsWithPath(a, b) || endsWithPath(b, a);
const isSameAgent = (a: string, b: string): boolean =>
  a.split(':').at(-1)!.toLowerCase() === b.split(':').at(-1)!.toLowerCase();

function compared(
  planned: readonly string[],
  done: readonly Done[],
  isSame: (a: string, b: string) => boolean,
  isCovered: (name: string) => boolean,
): Comparison {
  const isPlanned = ({name}: Done): boolean => isCovered(name) || planned.some((it) => isSame(it, name));
  return {
    asPlanned: done.filter(isPlanned),
    notPlanned: done.filter((it) => !isPlanned(it)),
    notTouched: planned.filter((it) => !done.some(({name}) => isSame(it, name))),
  };
}

function against(
  plan: PlanStatement,
  session: Session,
  all: readonly ChangedFile[],
  isDuring: (at: number | undefined) => boolean,
): Plan {
  const changed = all.flatMap(({path, changes}): Done[] => {
    const first = changes.find(({row}) => isDuring(row.at));
    return first && !isPlanFile(first.change.path)
      ? [{name: slashed(path), spot: spotOf(first.row, first.agentId)}]
      : [];
  });
  const started = new Map<string, Done>();
  for (const agent of session.subagents) {
    const row = starterRowOf(session, agent);
    if (row && isDuring(row.at) && !started.has(agent.type))
      started.set(agent.type, {name: agent.type, spot: spotOf(row, agent.parentId)});
  }
  const {files, folders} = plannedPaths(plan.text, session.project);
  const words = new Set(plan.text.toLowerCase().match(/[\p{L}\p{N}_./:-]{0,300}[\p{L}\p{N}]/gu));
  // A name that does not look like a file's or a subagent's, such as `Makefile`, counts once it has been touched.
  const isNamed = (name: string): boolean => words.has(name.toLowerCase());
  const isInFolder = (path: string): boolean => folders.some((folder) => `/${path}`.includes(`/${folder}`));
  return {
    ...plan,
    source: projectPath(plan.source, session.project),
    files: compared(
      files.filter((file) => !isPlanFile(file)),
      changed,
      isSameFile,
      (path) => isNamed(path) || isInFolder(path),
    ),
    agents: compared(
      plannedAgents(plan.text),
      [...started.values()],
      isSameAgent,
      (type) => /[:-]/.test(type) && isNamed(type),
    ),
  };
}

/** Oldest first. */
export function plansOf(session: Session): Plan[] {
  const plans = planStatements(session);
  const changed = plans.length > 0 ? changedFiles(session) : [];
  return plans.map((plan, index) => {
    const [start, end] = [plan.spot.at ?? -Infinity, plans[index + 1]?.spot.at ?? Infinity];
    return against(plan, session, changed, (at) => at === undefined || (at >= start && at < end));
  });
}
