import {utimesSync} from 'node:fs';
import {doctorReport} from '../../source/analysis/findings/doctor-report.js';
import {type Finding} from '../../source/analysis/findings/finding.js';
import {type HookRow} from '../../source/analysis/hooks/hook-rows.js';
import {hooksReport} from '../../source/analysis/hooks/hooks-report.js';
import {openHistory} from '../../source/analysis/memory-history.js';
import {type Fields} from '../support/records.js';
import {inProject, writeLines} from '../support/world.js';

/** An event, a matcher and its handlers; a string is a command. */
export type Group = readonly [string, string, ...Array<string | Fields>];

export function hooksOf(groups: readonly Group[]): Fields {
  const hooks: Record<string, Fields[]> = {};
  for (const [event, matcher, ...handlers] of groups) {
    const listed = handlers.map((handler) =>
      typeof handler === 'string' ? {type: 'command', command: handler} : {type: 'command', ...handler},
    );
    (hooks[event] ??= []).push({matcher, hooks: listed});
  }
  return hooks;
}

const BEFORE_THE_SESSIONS = new Date('2026-01-01');

/** Dates a file before the synthetic sessions, so that its hooks are known to have been in place. */
export function backdated(file: string): string {
  utimesSync(file, BEFORE_THE_SESSIONS, BEFORE_THE_SESSIONS);
  return file;
}

export const writeSettings = (
  groups: readonly Group[],
  file = inProject('.claude', 'settings.json'),
  rest: Fields = {},
): string => backdated(writeLines(file, [JSON.stringify({hooks: hooksOf(groups), ...rest}, undefined, 2)]));

export const rowsNow = async (): Promise<readonly HookRow[]> => (await hooksReport(openHistory())).rows;

/** `matcher script` to observed and inferred runs. */
export const countsNow = async (): Promise<Record<string, [number, number]>> =>
  Object.fromEntries(
    (await rowsNow()).map(({matcher, script, observed, inferred}) => [`${matcher} ${script}`, [observed, inferred]]),
  );

export const findingsNow = async (...paths: string[]): Promise<readonly Finding[]> =>
  (await doctorReport(openHistory(paths))).findings;

export const codesNow = async (...paths: string[]): Promise<string[]> =>
  (await findingsNow(...paths)).map(({code}) => code);
