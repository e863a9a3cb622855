import {chmodSync, existsSync, mkdirSync, readFileSync} from 'node:fs';
import path from 'node:path';
import {expect, vi} from 'vitest';
import {type Group} from '../../hooks/support.js';
import {type Fields} from '../../support/records.js';
import {inHome, inProject, runCli, runJson, writeLines} from '../../support/world.js';
import {type Tokens} from './sandbox.js';

type Counts = Record<string, number>;
type HookJson = {script: string; plugin?: string; observed: number; inferred: number};
export type Shown = {
  timeline: Array<{kind: string; label?: string}>;
  subagents: Array<{id: string; internal: boolean}>;
};

/** A script that notes each of its own runs under `name`. Those notes are the truth. */
export function writeSpy(file: string, name: string, body = ''): string {
  writeLines(file, ['#!/bin/sh', 'input=$(cat)', `echo ${name} >> '${inHome('hook-runs')}'`, body]);
  chmodSync(file, 0o755);
  return file;
}

export const spy = (name: string, body?: string, fields?: Fields): Fields => ({
  command: writeSpy(inProject('hooks', `${name}.sh`), name, body),
  ...fields,
});

/** A silent hook on each event, named after it. */
export const spiesOn = (events: readonly string[]): Group[] => events.map((event) => [event, '', spy(event)]);

export function hookRunsMade(): Counts {
  const counts: Counts = {};
  const notes = existsSync(inHome('hook-runs')) ? readFileSync(inHome('hook-runs'), 'utf8') : '';
  for (const name of notes.split('\n').filter(Boolean)) counts[name] = (counts[name] ?? 0) + 1;
  return counts;
}

/** The product's count for each spy. A plugin's spy is named after the plugin. */
export function hookRunsCounted(kinds: ReadonlyArray<'observed' | 'inferred'>, ...paths: string[]): Counts {
  const counts: Counts = {};
  for (const row of runJson<HookJson[]>('hooks', ...paths).filter(({script}) => script.endsWith('.sh'))) {
    const name = row.plugin ?? path.basename(row.script, '.sh');
    for (const kind of kinds) if (row[kind] > 0) counts[name] = (counts[name] ?? 0) + row[kind];
  }
  return counts;
}

/** Background hooks and the recorder's copies can finish after the client has. */
export const soon = (check: () => void): Promise<void> => vi.waitFor(check, {timeout: 10_000, interval: 500});

export const hasFired = (event: string, times: number): Promise<void> =>
  soon(() => expect(hookRunsMade()[event]).toBe(times));

export const expectHookCounts = (...kinds: Array<'observed' | 'inferred'>): Promise<void> =>
  soon(() => expect(hookRunsCounted(kinds)).toEqual(hookRunsMade()));

/** Every line of every thread was read and has a meaning, and the tokens are those that the model served. */
export function expectAllRead(served: Tokens): void {
  const listing = runCli(['sessions', '--all', '--json']);
  const sessions = JSON.parse(listing.stdout) as Array<{id: string; unreadLines: number}>;
  expect({problems: listing.stderr, unread: sessions.filter(({unreadLines}) => unreadLines !== 0)}).toEqual({
    problems: '',
    unread: [],
  });
  expect(sessions).not.toEqual([]);
  for (const {id} of sessions) {
    const main = runJson<Shown>('show', id, '--all');
    const threads = [main, ...main.subagents.map((agent) => runJson<Shown>('show', id, '--all', '--agent', agent.id))];
    expect(threads.flatMap(({timeline}) => timeline).filter(({kind}) => kind === 'unknown')).toEqual([]);
  }
  expect(runJson<{total: {tokens: Tokens}}>('usage').total.tokens).toEqual(served);
}

export function install(...flags: string[]): void {
  mkdirSync(inProject(), {recursive: true});
  const {status, stderr} = runCli(['install', '--yes', ...flags], {cwd: inProject()});
  expect({status, stderr}).toEqual({status: 0, stderr: ''});
}

export const findingCodes = (): string[] =>
  runJson<Array<{code: string; severity: string}>>('doctor')
    .filter(({severity}) => severity !== 'info')
    .map(({code}) => code);
