import path from 'node:path';
import {projectPath} from '../../base/project-path.js';
import {type Row, type Session} from '../../session/model.js';
import {type History} from '../history.js';
import {changedFiles, type Change} from '../reading/changed-files.js';
import {comparablePath, repositoryOf} from '../repositories.js';
import {isInRange, type Placed, type Selection} from '../selection.js';
import {turnsOf} from '../turns.js';
import {withoutExtension} from './file-names.js';
import {slashed} from './plan-names.js';

/** `prompt` is the user's last before the change, or before the subagent that made it was started. */
export type FileEdit = Change & {readonly session: Session; readonly prompt?: Row<'prompt'>};

export type FileHistory = {
  /** Newest first. */
  readonly edits: readonly FileEdit[];
  /** There are older edits beyond the limit. */
  readonly hasMore: boolean;
};

type Matcher = (file: string, session: Placed) => boolean;

const isSamePath = (a: string, b: string): boolean =>
  /^[a-z]:/i.test(a) ? comparablePath(a) === comparablePath(b) : slashed(a) === slashed(b);

/** The ways in which a name can mean a file, strictest first. */
function matchersFor(wanted: string): Matcher[] {
  const isInside = (file: string, {project, repository}: Placed, name: string): boolean =>
    [project, repository].some((root) => isSamePath(projectPath(file, root), name));
  if (!/^(?:\.{0,2}[\\/]|[a-z]:)/i.test(wanted)) {
    const ending = `/${comparablePath(wanted)}`;
    return [(file, session) => isInside(file, session, wanted), (file) => `/${comparablePath(file)}`.endsWith(ending)];
  }
  const whole = wanted.startsWith('.') ? path.resolve(wanted) : wanted;
  const repository = repositoryOf(path.dirname(whole));
  // Each worktree of the file's repository has the file under another path.
  return [
    (file, session) =>
      isSamePath(projectPath(file, session.project), projectPath(whole, session.project)) ||
      (session.repository === repository && isInside(file, session, projectPath(whole, repository))),
  ];
}

function editsIn(session: Session, isWanted: (file: string) => boolean): FileEdit[] {
  const turns = turnsOf(session);
  const turnOfAgent = new Map(turns.flatMap((turn) => turn.agents.map(({id}) => [id, turn])));
  return changedFiles(session)
    .flatMap(({changes}) => changes)
    .filter(({change}) => isWanted(change.path) || (change.movedTo !== undefined && isWanted(change.movedTo)))
    .map((change) => {
      const turn = change.agentId === undefined ? turns[change.row.turn] : turnOfAgent.get(change.agentId);
      return {...change, session, prompt: turn?.prompt};
    });
}

const newestEditFirst = (a: FileEdit, b: FileEdit): number => (b.row.at ?? 0) - (a.row.at ?? 0);

/** The latest `limit` edits of a file, named by its whole path, its path in a project, or the end of its path. */
export async function fileHistory(
  history: History,
  wanted: string,
  selection: Selection = {},
  limit = Infinity,
): Promise<FileHistory> {
  const paths = new Map(
    (await history.facet('changedPaths', selection)).map(({sessionId, value}) => [sessionId, value]),
  );
  const sessions = await history.sessions(selection);
  const changedIt =
    (matches: Matcher) =>
    (session: Placed): boolean =>
      paths.get(session.id)?.some((file) => matches(file, session)) ?? false;
  const exact = matchersFor(wanted);
  const bare = exact.map(
    (matcher): Matcher =>
      (file, session) =>
        matcher(withoutExtension(file), session),
  );
  const matches = [...exact, ...bare].find((matcher) => sessions.some(changedIt(matcher)));
  const found = new Map<string, FileEdit>();
  let edits: FileEdit[] = [];
  for (const summary of matches ? sessions.filter(changedIt(matches)) : []) {
    // Sessions come newest first, so one that ended before the last edit wanted has nothing to add.
    if (edits.length > limit && (summary.endedAt ?? 0) < (edits[limit]!.row.at ?? 0)) break;
    for (const edit of editsIn(await history.session(summary.id), (file) => matches!(file, summary))) {
      // A fork repeats its origin's calls.
      const key = `${edit.row.call.id} ${edit.row.at} ${edit.change.path}`;
      if (isInRange(edit.row.at, selection) && !(found.has(key) && summary.forkOf)) found.set(key, edit);
    }
    edits = [...found.values()].reverse().sort(newestEditFirst);
  }
  return {edits: edits.slice(0, limit), hasMore: edits.length > limit};
}
