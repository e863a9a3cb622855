import {projectPath} from '../../base/project-path.js';
import {MASK, withoutSecrets} from '../../base/secrets/spans.js';
import {RECORDER_ENTRY} from '../../formats/hooks/recorder-command.js';
import {IN_INSTALLED_PLUGIN, IN_PLUGIN, IN_PROJECT} from '../../formats/hooks/variables.js';
import {coreCommand, packageOf, scriptPathOf} from './script-path.js';

const HOME_FOLDER = /^(?:\$\{(?:HOME|USERPROFILE)\}|\/root|(?:[a-z]:|\/[a-z])?\/(?:home|Users)\/[^/]+)(?=\/)/i;

// The client logs a handler's `args` without quotes, and the data folder has a space in it on every Mac.
const LOGGED_RECORDER = new RegExp(
  `^node ((?:[A-Za-z]:)?/(?!')[^"]*/recorder/${RegExp.escape(RECORDER_ENTRY)}) record\\b`,
);

export const oneLine = (text: string): string => text.trim().replace(/\s+/g, ' ');

export const inlineName = (command: string): string =>
  `inline:${process.getBuiltinModule('node:crypto').createHash('sha256').update(oneLine(command)).digest('hex').slice(0, 16)}`;

function pathName(script: string, project: string | undefined, plugin: string | undefined): string {
  const installed = IN_INSTALLED_PLUGIN.exec(script);
  if (installed) return `plugin:${installed[1]}/${script.slice(installed[0].length)}`;
  if (IN_PLUGIN.test(script)) return script.replace(IN_PLUGIN, () => (plugin ? `plugin:${plugin}/` : 'plugin:'));
  return projectPath(script, project).replace(IN_PROJECT, '').replace(HOME_FOLDER, '~');
}

function nameOf(command: string, project: string | undefined, plugin: string | undefined): string {
  // An HTTP handler. Its query and its user part may hold a secret.
  if (/^https?:\/\/\S+$/.test(command)) return withoutSecrets(command.replace(/(?<=\/\/)[^/]*@|[?#].*/g, ''));
  // A password can look like a path or a package. As a flag, it is passed over.
  const safe = withoutSecrets(command).replaceAll(MASK, '-');
  const script = LOGGED_RECORDER.exec(safe)?.[1] ?? scriptPathOf(safe)?.path;
  return script ? pathName(script, project, plugin) : (packageOf(safe) ?? inlineName(coreCommand(command)));
}

const names = new Map<string | undefined, Map<string, string>>();

/** The script file in a hook command, else the package after `npx`, else `inline:` and a hash. */
export function scriptName(command: string, project?: string, plugin?: string): string {
  const known = names.getOrInsertComputed(project, () => new Map<string, string>());
  return known.getOrInsertComputed(plugin ? `${plugin}\n${command}` : command, () => nameOf(command, project, plugin));
}

export const isRecorderScript = (script: string): boolean => script.endsWith(`/recorder/${RECORDER_ENTRY}`);

/** What people are shown for a script: an inline hook's words rather than its hash. */
export function scriptLabel(script: string, command: string | undefined): string {
  if (isRecorderScript(script)) return 'observer-tui record';
  return script.startsWith('inline:') && command ? oneLine(coreCommand(withoutSecrets(command))) : script;
}

/** Makes `skill-router.py`, `skill_router` and `SkillRouterHook` compare equal. */
export const scriptStem = (name: string): string =>
  name
    .replace(/^.*[\\/:]/, '')
    .replace(/\.\w{1,4}$/, '')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '')
    .replace(/(?<=.)hook$/, '');
