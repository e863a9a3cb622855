import {getOrAdd} from '../../base/collections.js';
import {projectPath} from '../../base/project-path.js';
import {packageOf, scriptPathOf} from './script-path.js';

const PROJECT_VARIABLE = /^\$\{CLAUDE_PROJECT_DIR\}\/+/;
const PLUGIN_VARIABLE = /^\$\{CLAUDE_PLUGIN_ROOT\}\//;

export const oneLine = (text: string): string => text.trim().replace(/\s+/g, ' ');

export const inlineName = (command: string): string =>
  `inline:${process.getBuiltinModule('node:crypto').createHash('sha256').update(oneLine(command)).digest('hex').slice(0, 16)}`;

function nameOf(command: string, project: string | undefined): string {
  // An HTTP handler. Its query and its user part may hold a secret.
  if (/^https?:\/\/\S+$/.test(command)) return command.replace(/(?<=\/\/)[^/]*@|[?#].*/g, '');
  const script = scriptPathOf(command)?.path;
  if (script) return projectPath(script, project).replace(PROJECT_VARIABLE, '').replace(PLUGIN_VARIABLE, 'plugin:');
  return packageOf(command) ?? inlineName(command);
}

const names = new Map<string | undefined, Map<string, string>>();

/** The script file in a hook command, else the package after `npx`, else `inline:` and a hash. */
export function scriptName(command: string, project?: string): string {
  const known = getOrAdd(names, project, () => new Map<string, string>());
  return getOrAdd(known, command, () => nameOf(command, project));
}

/** What people are shown for a script: an inline hook's words rather than its hash. */
export const scriptLabel = (script: string, command: string | undefined): string =>
  script.startsWith('inline:') && command ? oneLine(command) : script;

/** Makes `skill-router.py`, `skill_router` and `SkillRouterHook` compare equal. */
export const scriptStem = (name: string): string =>
  name
    .replace(/^.*[\\/:]/, '')
    .replace(/\.\w{1,4}$/, '')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '')
    .replace(/(?<=.)hook$/, '');
