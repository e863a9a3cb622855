import {execFileSync} from 'node:child_process';
import {statSync} from 'node:fs';
import path from 'node:path';
import {parseArgs} from 'node:util';
import {describeError, InputError} from '../source/base/input-error.js';
import {logsIn} from './jobs.js';
import {TASK} from './measure.js';
import {enterScratchHome} from './scratch.js';
import {CODEX_SHAPE, SHAPES} from './shapes.js';
import {measureSpeed} from './speed.js';

const HELP = `Usage: npm run bench -- [flags] [FOLDER]

Times the product on FOLDER (a client's folder, or any folder of logs), or on synthetic logs.
FOLDER is only read: settings, the index and all else are in a scratch home.

  --mb N            Size of the synthetic logs (100)
  --shape SHAPE     mixed, requests (with the request records of recent versions), small (many small sessions),
                    huge (one session), subagents (500 in one session), codex
  --seed N          Seed of the synthetic logs and of the ranking's queries (1)
  --runs N          Runs of each job, cold and after a turn (3)
  --only REGEX      Only the jobs whose names match, and their peers
  --ccusage PATH    ccusage's program or cli.js, when it is not on PATH
  --ranking FOLDER  Measure search ranking on these logs instead`;

function wholeNumber(flag: string, text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new InputError(`--${flag} takes a whole number above 0, not "${text}"`);
  return Number(text);
}

function requireFolder(folder: string): string {
  if (!statSync(folder, {throwIfNoEntry: false})?.isDirectory()) throw new InputError(`${folder}: not a folder`);
  return path.resolve(folder);
}

async function main(): Promise<void> {
  const text = {type: 'string'} as const;
  const {values, positionals} = parseArgs({
    allowPositionals: true,
    options: {
      mb: text,
      shape: text,
      seed: text,
      runs: text,
      only: text,
      ccusage: text,
      ranking: text,
      help: {type: 'boolean'},
    },
  });
  if (values.help) return console.log(HELP);
  const {shape = 'mixed', only, ranking, ccusage} = values;
  const shapes = [...SHAPES.keys(), CODEX_SHAPE];
  if (!shapes.includes(shape)) throw new InputError(`--shape takes ${shapes.join(', ')}, not "${shape}"`);
  const [megabytes, seed] = [wholeNumber('mb', values.mb ?? '100'), wholeNumber('seed', values.seed ?? '1')];
  const [given] = (ranking === undefined ? positionals : [ranking]).map(requireFolder);
  const options = {
    runs: wholeNumber('runs', values.runs ?? '3'),
    only: only ? new RegExp(only) : undefined,
    ccusage: ccusage ? path.resolve(ccusage) : 'ccusage',
  };

  enterScratchHome();
  if (ranking !== undefined) return (await import('./ranking.js')).measureRanking(logsIn(given!), seed);
  const folder = given ?? path.resolve('logs');
  if (!given) execFileSync(process.execPath, [TASK, 'generate', folder, shape, String(megabytes * 1e6), String(seed)]);
  // The hooks that the logs show are then configured as well.
  if (!given && shape !== CODEX_SHAPE) process.env['CLAUDE_CONFIG_DIR'] = folder;
  const isWhole = await measureSpeed(folder, given ? 'Given logs' : `Synthetic logs (${shape}, seed ${seed})`, {
    ...options,
    isWritable: !given,
  });
  process.exitCode = isWhole ? 0 : 1;
}

main().catch((error: unknown) => {
  console.error(`bench: ${describeError(error)}`);
  process.exitCode = 2;
});
