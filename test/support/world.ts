import {spawnSync, type SpawnSyncReturns} from 'node:child_process';
import {mkdirSync, writeFileSync} from 'node:fs';
import path from 'node:path';
import {packageFile} from '../../source/base/package-files.js';
import {type Fields} from './records.js';

export const SESSION = 'aaaaaaaa-0000-4000-8000-000000000001';
export const OTHER_SESSION = 'bbbbbbbb-0000-4000-8000-000000000002';
export const CLI = packageFile('dist', 'cli.cjs');

type Lines = ReadonlyArray<Fields | string>;

/** A path in this test's scratch home. */
export const inHome = (...parts: string[]): string => path.join(process.env['HOME']!, ...parts);
export const inProject = (...parts: string[]): string => inHome('shop', ...parts);
export const inLogs = (...parts: string[]): string => inHome('.claude', 'projects', '-shop', ...parts);

export const toJsonl = (lines: Lines): string =>
  lines.map((line) => `${typeof line === 'string' ? line : JSON.stringify(line)}\n`).join('');

export function writeLines(file: string, lines: Lines): string {
  mkdirSync(path.dirname(file), {recursive: true});
  writeFileSync(file, toJsonl(lines));
  return file;
}

/** Adds the fields that every transcript record carries. */
export const inSession = (lines: Lines, shared: Fields = {}): Lines =>
  lines.map((line) =>
    typeof line === 'object' && line['uuid'] ? {sessionId: SESSION, cwd: inProject(), ...shared, ...line} : line,
  );

export function writeSession(lines: Lines, id = SESSION): string {
  mkdirSync(inProject(), {recursive: true});
  return writeLines(inLogs(`${id}.jsonl`), inSession(lines, {sessionId: id}));
}

export function writeSubagent(id: string, lines: Lines, meta?: Fields): string {
  if (meta) writeLines(inLogs(SESSION, 'subagents', `agent-${id}.meta.json`), [meta]);
  return writeLines(
    inLogs(SESSION, 'subagents', `agent-${id}.jsonl`),
    inSession(lines, {isSidechain: true, agentId: id}),
  );
}

/** Runs the built program in the scratch home. */
export const runCli = (
  args: readonly string[],
  options: {input?: string; cwd?: string} = {},
): SpawnSyncReturns<string> =>
  spawnSync(process.execPath, [CLI, ...args], {cwd: inHome(), encoding: 'utf8', maxBuffer: 2 ** 28, ...options});

export const runJson = <Value = Fields[]>(...args: string[]): Value =>
  JSON.parse(runCli([...args, '--json']).stdout) as Value;
