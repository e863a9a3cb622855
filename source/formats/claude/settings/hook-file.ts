import {readFileSync} from 'node:fs';
import {parse as parseLeniently} from 'jsonc-parser';
import {modifiedTime} from '../../../base/files/folders.js';
import {isObject, readTextFile, type JsonObject} from '../../../base/files/json.js';
import {describeError} from '../../../base/input-error.js';
import {type Configuration, type SettingsProblem} from '../../configuration.js';
import {readHandlers, type Handler, type HandlerOrigin} from '../../hooks/handlers.js';
import {checkHooks, checkSettings, describeFault, type Fault} from './faults.js';

/** What one file adds to a set-up. */
export type HookFile = Pick<Configuration, 'handlers' | 'disabled' | 'problems'> & {
  /** Absent when the file is missing or refused. */
  readonly settings?: JsonObject;
};

export type UndatedOrigin = Omit<HandlerOrigin, 'modifiedAt'>;

const MOST_BYTES = 2 * 2 ** 20;
const NOTHING: HookFile = {handlers: [], disabled: [], problems: []};

/** Claude Code also reads UTF-16 with a byte order mark, which Windows PowerShell writes by default. */
function readText(file: string, problems: SettingsProblem[]): string | undefined {
  const text = readTextFile(file, problems);
  const bytes = text?.startsWith('\uFFFD\uFFFD') ? readFileSync(file) : undefined;
  return bytes?.[0] === 0xff ? new TextDecoder('utf-16le').decode(bytes) : text;
}

const handlersIn = (hooks: unknown, origin: UndatedOrigin): Handler[] =>
  isObject(hooks) && Object.keys(hooks).length > 0
    ? readHandlers(hooks, {...origin, modifiedAt: modifiedTime(origin.file)}, [])
    : [];

/** The file's hooks are still listed, as far as they can be made out, so that the user learns what is off. */
function refused(hooks: unknown, origin: UndatedOrigin, problems: readonly SettingsProblem[]): HookFile {
  const offBecause = `${origin.file} is refused: ${problems[0]!.message}`;
  return {
    handlers: [],
    disabled: handlersIn(hooks, origin).map((handler) => ({...handler, offBecause})),
    problems: problems.map((problem) => ({...problem, refusesFile: true})),
  };
}

/** The handlers that Claude Code takes from a `hooks` value. `others` are faults elsewhere in the same file. */
export function acceptHooks(hooks: unknown, origin: UndatedOrigin, others: readonly Fault[] = []): HookFile {
  const {valid, faults: own} = checkHooks(hooks);
  const problemOf = (fault: Fault): SettingsProblem => ({
    file: origin.file,
    message: describeFault(fault),
    keys: fault.keys,
  });
  const faults = [...own, ...others];
  // An administrator's file loses only the wrong value, so that one slip does not lift the whole policy.
  const fatal = origin.scope === 'managed' ? [] : faults.filter(({isFatal}) => isFatal);
  if (fatal.length > 0) return refused(hooks, origin, fatal.map(problemOf));
  return {handlers: handlersIn(valid, origin), disabled: [], problems: faults.map(problemOf)};
}

/** Reads a settings file, or a plugin's hook file, and accepts of it what Claude Code would. */
export function readHookFile(origin: UndatedOrigin): HookFile {
  const {file, scope} = origin;
  const problems: SettingsProblem[] = [];
  const text = readText(file, problems);
  if (!text?.trim()) return {...NOTHING, problems};
  let settings: unknown;
  try {
    settings = JSON.parse(text);
  } catch (error) {
    const hooks = (parseLeniently(text) as JsonObject | undefined)?.['hooks'];
    return refused(hooks, origin, [{file, message: `not valid JSON: ${describeError(error)}`}]);
  }
  if (!isObject(settings)) return refused(undefined, origin, [{file, message: 'not a JSON object'}]);
  if (scope !== 'plugin' && Buffer.byteLength(text) > MOST_BYTES) {
    return refused(settings['hooks'], origin, [{file, message: 'larger than 2 MB'}]);
  }
  const read = acceptHooks(settings['hooks'], origin, checkSettings(settings));
  return read.problems.some(({refusesFile}) => refusesFile) ? read : {...read, settings};
}
