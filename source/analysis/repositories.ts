import {statSync} from 'node:fs';
import {homedir} from 'node:os';
import path from 'node:path';
import {readTextFile} from '../base/files/json.js';

type Located = {readonly project?: string; readonly branch?: string};

/** For comparing paths that any system wrote. */
export const comparablePath = (folder: string): string =>
  folder
    .replaceAll('\\', '/')
    .replace(/(?<=.)\/$/, '')
    .toLowerCase();

const layout = (source: string): RegExp => new RegExp(source.replaceAll('/', String.raw`[\\/]`), 'i');
const NAME = String.raw`[^\\\x2f]+`;

/** Worktrees of many repositories in one folder. The path gives only the repository's name. */
const POOLED = [
  layout(String.raw`^(?<pool>.*/\.codex/worktrees/)${NAME}/(?<name>${NAME})`),
  layout(
    String.raw`^(?<pool>.*/(?:\.(?:cursor|windsurf|superset)/worktrees|\.claude-worktrees|conductor/workspaces)/)(?<name>${NAME})/.`,
  ),
];
/** Worktrees inside their repository (`app/.claude/worktrees/x`) or beside it (`app-worktrees/x`). */
const ATTACHED = layout(
  String.raw`^(.+?)(?:/\.${NAME}/worktrees|/\.(?:worktrees?|trees|conductor)|(?<=\w)(?:[-.]|__?)worktrees)/.`,
);
/** `app/worktrees/x`, or the pool `code/worktrees/app/x`. */
const PLAIN = layout(String.raw`^(?<pool>(?<parent>.+?)/(?:\.?worktrees|wt)/)(?<name>${NAME})(?<rest>/.)?`);
const HOME = /^(?:[a-z]:)?(?:\/root|\/(?:home|users)(?:\/[^/]+)?|\/)?$/;

const isHome = (folder: string): boolean => folder === homedir() || HOME.test(comparablePath(folder));
const parentOf = (folder: string): string => folder.replace(/[\\/]?[^\\/]*$/, '');
const isOnDrive = (folder: string): boolean => /^[a-z]:/i.test(folder);

function tidy(folder: string): string {
  const spelt = isOnDrive(folder) ? folder[0]!.toUpperCase() + folder.slice(1).replaceAll('/', '\\') : folder;
  return spelt.replace(/(?<=[^:])[\\/]$/, '');
}

function kindOf(file: string): 'folder' | 'file' | undefined {
  try {
    const stats = statSync(file, {throwIfNoEntry: false});
    return stats && (stats.isDirectory() ? 'folder' : 'file');
  } catch {
    return undefined;
  }
}

const onDisk = new Map<string, string | null>();

/** The main checkout, by git's own files. A home folder under git does not swallow the projects in it. */
function checkoutOf(folder: string): string | null {
  if (!path.isAbsolute(folder) || /^[\\/]{2}/.test(folder) || isHome(folder)) return null;
  return onDisk.getOrInsertComputed(folder, () => {
    const git = path.join(folder, '.git');
    const kind = kindOf(git);
    if (kind !== 'file') return kind && kindOf(path.join(git, 'HEAD')) ? folder : checkoutOf(parentOf(folder));
    const common = /^gitdir: (.+)[\\/]worktrees[\\/][^\\/]+$/.exec(readTextFile(git, [])?.trim() ?? '')?.[1];
    return common ? path.resolve(folder, common).replace(/[\\/]\.(?:git|bare)$/, '') : folder;
  });
}

/** `pooledAs` is the repository's name, where the path gives no more than that. */
type Folded = {readonly folder: string; readonly pooledAs?: string};

/** Folds a worktree by its path alone. */
function withoutWorktree(folder: string): Folded {
  const pooled = POOLED.map((pattern) => pattern.exec(folder)?.groups).find(Boolean);
  if (pooled) return {folder: pooled['pool']! + pooled['name']!, pooledAs: pooled['name']};
  const owner = ATTACHED.exec(folder)?.[1];
  if (owner && !isHome(owner)) return {folder: owner};
  const {pool, parent, name, rest} = PLAIN.exec(folder)?.groups ?? {};
  if (!pool || !parent || !name) return {folder};
  return isHome(parent) || rest ? {folder: pool + name, pooledAs: name} : {folder: parent};
}

/** The one that has the longest start in common with `folder`, if there is just one. */
function nearestOf(candidates: Iterable<string>, folder: string): string | undefined {
  const parts = comparablePath(folder).split('/');
  const [first, second] = [...candidates]
    .map((candidate) => ({
      candidate,
      shared: comparablePath(candidate)
        .split('/')
        .findIndex((part, index) => part !== parts[index]),
    }))
    .sort((a, b) => b.shared - a.shared);
  return first?.shared === second?.shared ? undefined : first?.candidate;
}

function repositoryFinder(sessions: readonly Located[]): (project: string) => string {
  const roots = new Map<string, string>();
  const byName = new Map<string, Set<string>>();
  const spellings = new Map<string, string>();
  const inGit = new Set(sessions.filter(({branch}) => branch && branch !== 'HEAD').map(({project}) => project));
  for (const project of [...new Set(sessions.map((session) => session.project))].sort()) {
    const own = tidy(project ?? '');
    const checkout = checkoutOf(own);
    const {folder, pooledAs} = checkout ? {folder: checkout} : withoutWorktree(own);
    spellings.getOrInsertComputed(folder.toLowerCase(), () => folder);
    if (pooledAs || isHome(folder)) continue;
    if (checkout || folder !== own || inGit.has(project))
      roots.getOrInsertComputed(comparablePath(folder), () => folder);
    const name = comparablePath(folder).split('/').at(-1)!;
    byName.getOrInsertComputed(name, () => new Set<string>()).add(folder);
  }
  return (project) => {
    const own = tidy(project);
    const checkout = checkoutOf(own);
    if (checkout) return checkout;
    const {folder, pooledAs = ''} = withoutWorktree(own);
    let found = nearestOf(byName.get(pooledAs.toLowerCase()) ?? [], folder) ?? folder;
    // With no `.git` to find, a folder belongs to the outermost known repository above it.
    for (let above = found; above; above = parentOf(above)) {
      const root = roots.get(comparablePath(above));
      if (root && above !== found) found = root;
    }
    // Windows ignores case, so one spelling stands for all.
    return isOnDrive(found) ? (spellings.get(found.toLowerCase()) ?? found) : found;
  };
}

/** A project's repository: worktrees and subfolders fold into it, and a drive letter is in upper case. */
export const repositoryOf = (project: string | undefined): string | undefined =>
  project === undefined ? undefined : repositoryFinder([])(project);

/** Knowing every session, this also folds subfolders and pooled worktrees that are not on this machine. */
export function withRepositories<Item extends Located>(sessions: readonly Item[]): Array<Item & {repository?: string}> {
  const find = repositoryFinder(sessions);
  const found = new Map<string, string>();
  return sessions.map((session) => {
    const {project} = session;
    return {...session, repository: project && found.getOrInsertComputed(project, () => find(project))};
  });
}
