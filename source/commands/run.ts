import {existsSync} from 'node:fs';
import {describeError, InputError, isInputError, type Problem} from '../base/input-error.js';
import {packageVersion} from '../base/package-files.js';
import {checkPaths} from '../formats/discover.js';
import {demoSources} from '../store/demo.js';
import {type Purpose, type Sources} from '../store/explorer.js';
import {type IndexedHistory} from '../store/indexed-history.js';
import {parseArguments, selectionOf} from './arguments.js';
import {COMMANDS} from './catalogue.js';
import {type Answer, type CommandSpec, type Invocation} from './command.js';
import {EXPLORER_FLAGS, type Flags} from './flags.js';
import {asJson, asLines, exitOnceWritten, print, warn} from './output.js';

/** Opens the interactive app. It is passed in, because imports may not point at the UI. */
export type Explore = (invocation: Pick<Invocation, 'flags' | 'selection' | 'sources'>) => Promise<void>;

const MOST_PROBLEMS_SHOWN = 5;

/** A folder named by a whole session id is that session's own, so such a word is still an id. */
const isPath = (word: string): boolean => /[\\/.]/.test(word) || (existsSync(word) && !/^[\da-f-]{36}$/i.test(word));

function invocationOf(argv: readonly string[], spec: Partial<CommandSpec>): Omit<Invocation, 'history'> {
  const {input, flags} = parseArguments(argv, spec.flags ?? EXPLORER_FLAGS);
  const isPathFirst = spec.isOperandOptional && isPath(input[0] ?? '');
  const operand = spec.operand && !isPathFirst ? input.shift() : '';
  if (operand === undefined && !spec.isOperandOptional) throw new InputError(`${spec.operand} is missing; see --help`);
  const stray = spec.takesNoPaths || flags.demo ? input[0] : undefined;
  if (stray !== undefined) throw new InputError(`unexpected argument ${stray}; see --help`);
  checkPaths(flags.settings ?? []);
  const sources: Sources = {...(flags.demo ? demoSources() : {paths: input}), settingsFiles: flags.settings};
  return {operand: operand ?? '', flags, sources, selection: selectionOf(flags), commands: COMMANDS};
}

function warnOf(problems: readonly Problem[]): void {
  for (const {file, message} of problems.slice(0, MOST_PROBLEMS_SHOWN)) warn(`${file}: ${message}`);
  if (problems.length > MOST_PROBLEMS_SHOWN) warn(`${problems.length - MOST_PROBLEMS_SHOWN} more files were not read`);
}

async function printAnswer({json, text, warnings = [], exitCode}: Answer, flags: Flags): Promise<void> {
  for (const warning of warnings) warn(warning);
  process.exitCode = exitCode;
  if (flags.json && json) await print(asJson(json()));
  else if (text) await print(asLines(text(process.stdout.columns || Infinity)));
}

async function answer(spec: CommandSpec, invocation: Omit<Invocation, 'history'>): Promise<void> {
  let opened: Promise<IndexedHistory> | undefined;
  const history = (purpose?: Purpose): Promise<IndexedHistory> =>
    (opened ??= import('./open-index.js').then(({openIndex}) => openIndex(invocation.sources, purpose)));
  const {run: command} = await spec.load!();
  const index = async (): Promise<IndexedHistory | undefined> => opened?.catch(() => undefined);
  try {
    // Also on failure: a file that was not read may be why an id is unknown.
    const answered = await command({...invocation, history}).finally(async () =>
      warnOf((await (await index())?.problems()) ?? []),
    );
    await printAnswer(answered, invocation.flags);
  } finally {
    warnOf((await (await index())?.close()) ?? []);
  }
  // Taking the heap and the threads down in order would add a tenth to a quick command.
  if (opened) await exitOnceWritten();
}

async function dispatch(argv: readonly string[], explore: Explore): Promise<void> {
  const words = argv.slice(0, argv.includes('--') ? argv.indexOf('--') : undefined);
  // `--demo sessions` means `sessions --demo`.
  const position = words.findIndex((word) => word !== '--demo' && word !== '--json');
  const name = Object.hasOwn(COMMANDS, words[position] ?? '') ? words[position] : undefined;
  if (words.includes('--help') || words[0] === '-h' || words[0] === 'help') {
    return print(asLines((await import('./help.js')).helpLines(words[0] === 'help' ? words[1] : name)));
  }
  if (words.includes('--version')) {
    return print([`${packageVersion()}\n`]);
  }
  if (name) return answer(COMMANDS[name]!, invocationOf(argv.toSpliced(position, 1), COMMANDS[name]!));
  const invocation = invocationOf(argv, {});
  const isInteractive = process.stdin.isTTY && process.stdout.isTTY && !invocation.flags.json;
  return isInteractive ? explore(invocation) : answer(COMMANDS['sessions']!, invocation);
}

/** Runs one command line. Whatever goes wrong is one line on stderr. */
export async function run(argv: readonly string[], explore: Explore): Promise<void> {
  try {
    await dispatch(argv, explore);
  } catch (error) {
    warn(describeError(error));
    process.exitCode = isInputError(error) ? 2 : 1;
  }
}
