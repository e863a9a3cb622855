import {spawn, type ChildProcess, type SpawnSyncReturns} from 'node:child_process';
import {existsSync, readFileSync} from 'node:fs';
import {type Fields} from '../support/records.js';
import {CLI, inHome, inLogs, inProject, runCli, SESSION} from '../support/world.js';

export const inData = (...parts: string[]): string => inHome('data', 'observer-tui', ...parts);
export const inRun = (...parts: string[]): string => inData('runs', SESSION, ...parts);
export const read = (file: string): string => readFileSync(file, 'utf8');

export const readJsonl = <Line = Fields>(file: string): Line[] =>
  read(file)
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line) as Line);

export const loggedErrors = (): Fields[] =>
  existsSync(inData('recorder-errors.jsonl')) ? readJsonl(inData('recorder-errors.jsonl')) : [];

export const payloadOf = (name: string, fields: Fields = {}): string =>
  JSON.stringify({
    session_id: SESSION,
    hook_event_name: name,
    transcript_path: inLogs(`${SESSION}.jsonl`),
    cwd: inProject(),
    ...fields,
  });

export const SILENT = {status: 0, stdout: '', stderr: ''};

export const fire = (name: string, fields?: Fields, flags: string[] = []): SpawnSyncReturns<string> =>
  runCli(['record', ...flags], {input: payloadOf(name, fields)});

export function start(name: string, fields?: Fields): ChildProcess {
  const child = spawn(process.execPath, [CLI, 'record'], {cwd: inHome()});
  child.stdin.on('error', () => {}).end(payloadOf(name, fields));
  return child;
}

export const PATIENTLY = {timeout: 20_000, interval: 100};
