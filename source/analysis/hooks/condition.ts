import {homedir} from 'node:os';
import {type Action} from '../../formats/action.js';
import {fitsStars} from '../../session/hooks/stars.js';
import {type Session, type ToolCall} from '../../session/model.js';
import {fitsCommand} from './command-rule.js';
import {hookRulesOf} from './matcher.js';

const segmentsOf = (file: string): string[] => file.split(/[\\/]/).filter((part) => part && part !== '.');

/** As in `.gitignore`: a pattern that names a folder covers all that is in it. */
function fitsSegments(pattern: readonly string[], file: readonly string[]): boolean {
  let positions = [0];
  for (const part of pattern) {
    positions =
      part === '**'
        ? [...file.keys()].filter((index) => index >= (positions[0] ?? Infinity))
        : positions.filter((index) => index < file.length && fitsStars(part, file[index]!)).map((index) => index + 1);
  }
  return positions.length > 0;
}

/** `//` starts at the root and `~/` at the home folder. Others start at the project; a bare name, at any depth in it. */
function fitsPath(pattern: string, file: string, project: string | undefined): boolean {
  const inProject = project ? segmentsOf(project) : ['**'];
  const isAbsolute = /^(?:[a-z]:)?[\\/]/i.test(file);
  const path = isAbsolute ? segmentsOf(file) : [...inProject, ...segmentsOf(file)];
  if (pattern.startsWith('//')) return fitsSegments(segmentsOf(pattern), path);
  if (pattern.startsWith('~/')) return fitsSegments(segmentsOf(homedir() + pattern.slice(1)), path);
  const depth = /\/./.test(pattern) ? [] : ['**'];
  return fitsSegments([...inProject, ...depth, ...segmentsOf(pattern)], path);
}

function fitsAction(specifier: string, action: Action, project: string | undefined): boolean {
  switch (action.kind) {
    case 'shell':
    case 'monitor':
      return fitsCommand(specifier, action.command);
    case 'edit':
      return action.changes.some(({path}) => fitsPath(specifier, path, project));
    case 'read':
    case 'search':
      return action.path !== undefined && fitsPath(specifier, action.path, project);
    case 'web':
      return URL.canParse(action.url ?? '') && fitsStars(specifier, `domain:${new URL(action.url!).hostname}`);
    case 'skill':
      return fitsStars(specifier, action.skill);
    case 'agent':
      return fitsStars(specifier, action.agentType ?? '');
    default:
      return false;
  }
}

/** Whether a handler's `if`, a permission rule such as `Bash(git *)`, lets it run for a call. */
export function meetsCondition(
  rule: string,
  {name, action}: Pick<ToolCall, 'name' | 'action'>,
  {project, client}: Partial<Pick<Session, 'project' | 'client'>>,
): boolean {
  const [, tool, specifier] = /^([^()]+)(?:\((.*)\))?$/s.exec(rule.trim()) ?? [];
  if (tool === undefined) return true;
  if (
    !hookRulesOf(client)
      .aliases(name)
      .some((alias) => fitsStars(tool, alias) || alias.startsWith(`${tool}__`))
  )
    return false;
  return !specifier || specifier === '*' || fitsAction(specifier, action, project);
}
