import {spawnSync} from 'node:child_process';
import {existsSync} from 'node:fs';
import path from 'node:path';
import {LIBRARY_CALLS} from './library-calls.js';
import {CLI, NODE, TASK, timeProgram, type Program, type Sample} from './measure.js';
import {timeScreen, writeMarkers} from './screen.js';

export type Job = {
  readonly name: string;
  readonly take: () => Promise<Sample>;
  /** It is timed without the index as well. */
  readonly hasCold?: boolean;
  /** What to run before the warm runs, where one run of the job itself is not enough. */
  readonly warmUp?: () => Promise<Sample>;
  /** The job that its time is set against. */
  readonly peer?: string;
  /** Why it cannot run here. */
  readonly lacks?: string;
};

export type Setting = {
  /** A Claude config folder, or any folder of logs. */
  readonly folder: string;
  readonly ccusage: string;
  /** The session with the most calls. */
  readonly sessionId: string;
  /** A receiver of ours on the loopback interface. */
  readonly endpoint: string;
};

const QUERY = 'migration';
const MISSPELT = 'migartion';
const EVENT = JSON.stringify({session_id: 'bench', hook_event_name: 'PreToolUse', tool_name: 'Bash'});

export const logsIn = (folder: string): string =>
  existsSync(path.join(folder, 'projects')) ? path.join(folder, 'projects') : folder;

const unlessInstalled = (file: string, ...args: string[]): string | undefined =>
  spawnSync(file, [...args, '--version']).status === 0 ? undefined : 'not installed';

const program = (name: string, argv: Program['argv'], more?: Partial<Program>): Job => ({
  name,
  take: () => timeProgram({argv, ...more}),
});

function peerJobs({folder, ccusage}: Setting): Job[] {
  const start: Program['argv'] = /\.[cm]?js$/.test(ccusage) ? [process.execPath, ccusage] : [ccusage];
  return [
    {
      ...program('ccusage', [...start, 'claude', 'session', '--offline', '--json'], {env: {CLAUDE_CONFIG_DIR: folder}}),
      lacks: logsIn(folder) === folder ? 'needs a projects folder' : unlessInstalled(...start),
    },
    {
      ...program('ripgrep', ['rg', '-icF', '--no-ignore', QUERY, logsIn(folder)], {answerCode: 1}),
      lacks: unlessInstalled('rg'),
    },
    program('node -e 0', [...NODE, '-e', '0']),
  ];
}

/** Correcting a word takes all the terms, where another first search may index only some. */
export const indexAllTerms = (...paths: string[]): Promise<Sample> =>
  timeProgram({argv: [...NODE, CLI, 'search', MISSPELT, ...paths]});

function commandJobs({folder, sessionId, endpoint}: Setting): Job[] {
  const ours = (name: string, args: string[], more?: Partial<Program>): Job =>
    program(name, [...NODE, CLI, ...args], more);
  const reading = (name: string, args: string[], peer?: string, more?: Partial<Program>): Job => ({
    ...ours(name, [...args, logsIn(folder)], more),
    hasCold: true,
    peer,
  });
  const searching = (name: string, query: string, more?: Partial<Program>): Job => ({
    ...reading(name, ['search', query, '--json'], 'ripgrep', more),
    warmUp: () => indexAllTerms(logsIn(folder)),
  });
  const search = searching('search', QUERY);
  return [
    ...['sessions', 'usage', 'hooks', 'skills', 'episodes', 'retro'].map((name) =>
      reading(name, [name, '--json'], 'ccusage'),
    ),
    reading('doctor', ['doctor', '--json'], 'ccusage', {answerCode: 1}),
    search,
    searching('search, to its answer', QUERY, {isTimedToAnswer: true}),
    {...search, name: 'search, the second', take: () => search.take().then(search.take)},
    searching('search, misspelt', MISSPELT),
    reading('route', ['route', 'plan the migration', '--json']),
    reading('show', ['show', sessionId, '--json']),
    ...['markdown', 'json', 'otlp'].map((format) =>
      reading(`export ${format}`, ['export', sessionId, '--format', format], undefined, {
        env: {OTEL_EXPORTER_OTLP_ENDPOINT: endpoint},
      }),
    ),
    {...ours('record', ['record', '--runs-dir', 'recorded'], {input: EVENT}), peer: 'node -e 0'},
    ours('completion', ['completion', 'bash']),
    // Last, so that the others see the same settings whichever of them are run.
    ...['install', 'uninstall'].map((name) => ours(name, [name, '--yes'])),
  ];
}

/** Peers come first, because the others are set against them. */
export function jobsFor(setting: Setting): Job[] {
  const logs = logsIn(setting.folder);
  const paths = [logs, writeMarkers()];
  const lacks = unlessInstalled('script') && "needs util-linux's script";
  // The screen is closed before its index is whole.
  const warmUp = (): Promise<Sample> => indexAllTerms(...paths);
  return [
    ...peerJobs(setting),
    {name: 'first list on screen', take: () => timeScreen(paths, 'list'), hasCold: true, warmUp, lacks},
    {name: 'typed word to hit', take: () => timeScreen(paths, 'hit'), peer: 'ripgrep', warmUp, lacks},
    ...commandJobs(setting),
    ...Object.keys(LIBRARY_CALLS).map((name) => program(`library: ${name}`, [...NODE, TASK, name, logs])),
  ];
}
