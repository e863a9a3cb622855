import {execFileSync, spawnSync} from 'node:child_process';
import {once} from 'node:events';
import {createServer} from 'node:http';
import {type AddressInfo} from 'node:net';
import {availableParallelism, cpus} from 'node:os';
import {sep} from 'node:path';
import {describeError, InputError} from '../source/base/input-error.js';
import {formatBytes, plural} from '../source/base/text/format.js';
import {discover} from '../source/formats/discover.js';
import {indexText, jobsFor, logsIn, type Job} from './jobs.js';
import {markdownHead, markdownRow} from './markdown-table.js';
import {CLI, repeat, type Sample} from './measure.js';
import {forgetIndex, sizeOf} from './scratch.js';
import {addTurn, writeMarkers} from './screen.js';

export type SpeedOptions = {
  readonly runs: number;
  readonly ccusage: string;
  readonly only?: RegExp;
  readonly isWritable: boolean;
};

type Listed = {readonly id: string; readonly toolCalls: number};

const ours = (...args: string[]): string =>
  execFileSync(process.execPath, [CLI, ...args], {
    encoding: 'utf8',
    maxBuffer: Infinity,
    stdio: ['ignore', 'pipe', 'ignore'],
  });

const seconds = (sample: Sample | undefined): string => (sample ? (sample.ms / 1000).toFixed(3) : '');

async function cellsOf(job: Job, runs: number, times: Map<string, Sample>): Promise<string[]> {
  const cold = job.hasCold ? await repeat(runs, () => (forgetIndex(), job.take())) : undefined;
  await (job.warmUp ?? job.take)();
  const warm = await repeat(runs, () => (addTurn(), job.take()));
  times.set(job.name, warm);
  const peer = times.get(job.peer ?? '');
  const ratios = peer && [cold, warm].flatMap((sample) => (sample ? [(sample.ms / peer.ms).toFixed(2)] : []));
  const peaks = [cold, warm].map((sample) => (sample?.peakBytes ? (sample.peakBytes / 1e6).toFixed(0) : ''));
  return [seconds(cold), seconds(warm), ...peaks, ratios ? `${ratios.join('; ')} × ${job.peer}` : ''];
}

/** Prints each row as it is measured. Returns whether every job ran to its end. */
export async function measureSpeed(
  folder: string,
  label: string,
  {runs, ccusage, only, isWritable}: SpeedOptions,
): Promise<boolean> {
  const logs = logsIn(folder);
  const {files, bytes} = sizeOf(logs);
  const sessions = JSON.parse(ours('sessions', '--json', logs)) as Listed[];
  const [largest] = sessions.sort((a, b) => b.toolCalls - a.toolCalls);
  if (!largest) throw new InputError(`${folder}: no sessions`);
  const receiver = createServer((request, response) => request.resume().on('end', () => response.end()));
  await once(receiver.listen(0, '127.0.0.1').unref(), 'listening');
  const endpoint = `http://127.0.0.1:${(receiver.address() as AddressInfo).port}`;

  console.log(`${label}: ${formatBytes(bytes)}, ${plural(files, 'file')}, ${plural(sessions.length, 'session')}.`);
  console.log(`Node ${process.version}, ${process.platform}, ${availableParallelism()} × ${cpus()[0]?.model}.`);
  console.log(
    `Median of ${plural(runs, 'run')}, start-up included. Cold has no index; after a turn, one small session has grown. The logs are in the page cache.`,
  );
  console.log(`show and export take the largest session, of ${plural(largest.toolCalls, 'call')}.\n`);
  console.log(
    markdownHead(['Work', 'Cold s', 'After a turn s', 'Cold peak MB', 'Later peak MB', 'Against (cold; after a turn)']),
  );

  writeMarkers();
  const writableLog = isWritable
    ? discover([logs]).files.find(({path}) => path.endsWith(`${sep}${largest.id}.jsonl`))?.path
    : undefined;
  const jobs = jobsFor({folder, ccusage, sessionId: largest.id, writableLog, endpoint});
  const chosen = jobs.filter(({name}) => only?.test(name) ?? true);
  const times = new Map<string, Sample>();
  let isWhole = true;
  for (const job of jobs.filter((job) => chosen.some(({name, peer}) => job.name === name || job.name === peer))) {
    const note = (text: string): string[] => ['', '', '', '', text];
    const cells = job.lacks
      ? note(job.lacks)
      : await cellsOf(job, runs, times).catch((error: unknown) => {
          isWhole = false;
          return note(`failed: ${describeError(error)}`);
        });
    console.log(markdownRow([job.name, ...cells]));
  }

  // At its largest, the index holds the search terms and every report's figures.
  await indexText(logs);
  spawnSync(process.execPath, [CLI, 'hooks', logs], {stdio: 'ignore'});
  const index = sizeOf(process.env['XDG_CACHE_HOME']!).bytes;
  console.log(`\nIndex: ${formatBytes(index)}, ${((index / bytes) * 100).toFixed(1)}% of the logs.`);
  return isWhole;
}
