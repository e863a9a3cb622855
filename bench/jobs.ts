import {spawnSync} from 'node:child_process';
import {existsSync} from 'node:fs';
import path from 'node:path';
import {sumOf} from '../source/base/collections.js';
import {LIBRARY_CALLS} from './library-calls.js';
import {CLI, NODE, TASK, timeProgram, type Program, type Sample} from './measure.js';
import {MARKERS, timeAppend, timeScreen} from './screen.js';

export type Job = {
  readonly name: string;
  readonly take: () => Promise<Sample>;
  /** It is timed without the index as well. */
  readonly hasCold?: boolean;
  /** What to run before the warm runs, in place of the job itself. */
  readonly warmUp?: () => Promise<unknown>;
  /** The job that its time is set against. */
  readonly peer?: string;
  /** Why it cannot run here. */
  readonly lacks?: string;
};

export type Setting = {
  /** A client's folder, or any folder of logs. */
  readonly folder: string;
  readonly ccusage: string;
  /** The session with the most calls, and its log if that may be written to. */
  readonly sessionId: string;
  readonly writableLog?: string;
  /** A receiver of ours on the loopback interface. */
  readonly endpoint: string;
};

const QUERY = 'migration';
const MISSPELT = 'migartion';
const EVENT = JSON.stringify({session_id: 'bench', hook_event_name: 'PreToolUse', tool_name: 'Bash'});

/** Where Claude Code and Codex keep their logs, in their own folders. */
export const logsIn = (folder: string): string =>
  ['projects', 'sessions'].map((name) => path.join(folder, name)).find((logs) => existsSync(logs)) ?? folder;

const unlessInstalled = (file: string, ...args: string[]): string | undefined =>
  spawnSync(file, [...args, '--version']).status === 0 ? undefined : 'not installed';

const program = (name: string, argv: Program['argv'], more?: Partial<Program>): Job => ({
  name,
  take: () => timeProgram({argv, ...more}),
});

function peerJobs({folder, ccusage}: Setting): Job[] {
  const start: Program['argv'] = /\.[cm]?js$/.test(ccusage) ? [process.execPath, ccusage] : [ccusage];
  const [client, variable] =
    path.basename(logsIn(folder)) === 'sessions' ? ['codex', 'CODEX_HOME'] : ['claude', 'CLAUDE_CONFIG_DIR'];
  return [
    {
      ...program('ccusage', [...start, client, 'session', '--offline', '--json'], {env: {[variable]: folder}}),
      lacks: logsIn(folder) === folder ? "needs a client's folder" : unlessInstalled(...start),
    },
    {
      ...program('ripgrep', ['rg', '-icF', '--no-ignore', QUERY, logsIn(folder)], {answerCode: 1}),
      lacks: unlessInstalled('rg'),
    },
    program('node -e 0', [...NODE, '-e', '0']),
  ];
}

export const indexText = (...paths: string[]): Promise<Sample> =>
  timeProgram({argv: [...NODE, CLI, 'search', QUERY, ...paths]});

/** One job after another, as one. */
const inTurn = (name: string, jobs: readonly Job[]): Job => ({
  name,
  hasCold: true,
  peer: 'ccusage',
  async take() {
    const samples: Sample[] = [];
    for (const {take} of jobs) samples.push(await take());
    return {ms: sumOf(samples, ({ms}) => ms), peakBytes: Math.max(...samples.map(({peakBytes = 0}) => peakBytes))};
  },
});

function commandJobs({folder, sessionId, endpoint}: Setting): Job[] {
  const ours = (name: string, args: string[], more?: Partial<Program>): Job =>
    program(name, [...NODE, CLI, ...args], more);
  const reading = (name: string, args: string[], peer?: string, more?: Partial<Program>): Job => ({
    ...ours(name, [...args, logsIn(folder), MARKERS], more),
    hasCold: true,
    peer,
  });
  const report = (name: string): Job => reading(name, [name, '--json'], 'ccusage');
  const searching = (name: string, query: string): Job => reading(name, ['search', query, '--json'], 'ripgrep');
  const reports = ['sessions', 'hooks', 'skills', 'retro', 'usage'].map(report);
  return [
    ...reports,
    ...['episodes', 'context'].map(report),
    reading('doctor', ['doctor', '--json'], 'ccusage', {answerCode: 1}),
    searching('search', QUERY),
    searching('search, misspelt', MISSPELT),
    inTurn('five reports, two searches', [...reports, searching('', QUERY), searching('', 'rollback')]),
    reading('summary', ['summary', sessionId, '--json']),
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
  const paths = [logs, MARKERS];
  const lacks = unlessInstalled('script') && "needs util-linux's script";
  // The screen is closed before its index is whole.
  const warmUp = (): Promise<Sample> => indexText(...paths);
  return [
    ...peerJobs(setting),
    {name: 'first list on screen', take: () => timeScreen(paths, 'list'), hasCold: true, warmUp, lacks},
    {name: 'typed word to hit', take: () => timeScreen(paths, 'hit'), peer: 'ripgrep', warmUp, lacks},
    {
      name: 'appended line on screen',
      take: () => timeAppend(setting.writableLog!),
      lacks: lacks ?? (setting.writableLog ? undefined : 'needs synthetic Claude Code logs'),
    },
    ...commandJobs(setting),
    ...Object.keys(LIBRARY_CALLS).map((name) => ({
      ...program(`library: ${name}`, [...NODE, TASK, name, logs]),
      warmUp: async () => {},
    })),
  ];
}
