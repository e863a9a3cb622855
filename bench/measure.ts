import {spawn} from 'node:child_process';
import {once} from 'node:events';
import {existsSync, readFileSync, rmSync} from 'node:fs';
import {text} from 'node:stream/consumers';
import {packageFile} from '../source/base/package-files.js';

export type Sample = {readonly ms: number; readonly peakBytes?: number};

export type Program = {
  readonly argv: readonly [string, ...string[]];
  readonly input?: string;
  readonly env?: Readonly<Record<string, string>>;
  /** An exit code besides 0 that is an answer, unless only an error was printed. */
  readonly answerCode?: number;
};

export const CLI = packageFile('dist', 'cli.cjs');
export const TASK = packageFile('dist', 'bench', 'task.cjs');
/** Node, made to leave its peak memory for `takePeakBytes`. */
export const NODE = [process.execPath, '--require', packageFile('bench', 'peak-memory.cjs')] as const;

export function takePeakBytes(): number | undefined {
  const bytes = existsSync('peak-memory') ? Number(readFileSync('peak-memory', 'utf8')) * 1024 : undefined;
  rmSync('peak-memory', {force: true});
  return bytes;
}

/** From start to exit, with the output thrown away. */
export async function timeProgram({argv: [file, ...args], input, env, answerCode}: Program): Promise<Sample> {
  const start = performance.now();
  const child = spawn(file, args, {
    stdio: ['pipe', answerCode ? 'pipe' : 'ignore', 'pipe'],
    env: {...process.env, ...env},
  });
  child.stdin!.on('error', () => {}).end(input);
  const [[code, signal], errors, output] = await Promise.all([
    once(child, 'close'),
    text(child.stderr!),
    child.stdout && text(child.stdout),
  ]);
  const sample = {ms: performance.now() - start, peakBytes: takePeakBytes()};
  const isAnswer = code === 0 || (code === answerCode && (output || !errors));
  if (!isAnswer) throw new Error(`exit ${code ?? signal}: ${errors.trim().slice(0, 200)}`);
  return sample;
}

/** The median time and the largest peak. */
export async function repeat(runs: number, take: () => Promise<Sample>): Promise<Sample> {
  const samples: Sample[] = [];
  while (samples.length < runs) samples.push(await take());
  const times = samples.map(({ms}) => ms).sort((a, b) => a - b);
  return {
    ms: (times[(runs - 1) >> 1]! + times[runs >> 1]!) / 2,
    peakBytes: Math.max(...samples.map(({peakBytes = 0}) => peakBytes)) || undefined,
  };
}
