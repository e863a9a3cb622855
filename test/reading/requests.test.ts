import {expect, test} from 'vitest';
import {mainTextOf, outputTextOf} from '../../source/analysis/reading/copied-text.js';
import {hookScriptOf} from '../../source/analysis/reading/hook-labels.js';
import {statusOf} from '../../source/analysis/reading/status.js';
import {waterfallOf} from '../../source/analysis/reading/waterfall.js';
import {plainly} from '../../source/base/text/phrase.js';
import {isHidden, type Session} from '../../source/session/model.js';
import {assistant, attachment, call, hook, record, result, user, type Fields} from '../support/records.js';
import {runCli, runJson, SESSION, writeSession, writeSubagent} from '../support/world.js';
import {atSecond, sessionOf} from './support.js';

const request = (id: string, second: number): Fields => ({type: 'api-request', id, ...atSecond(second)});

const timedSession = (): Session =>
  sessionOf(
    [
      // The client can write this line long before the call that it is about.
      {type: 'call-started', toolUseId: 't1', ...atSecond(65)},
      user('Go', atSecond(0)),
      attachment('invented_next_month', {}),
      {type: 'api-request-shape', shape: {system: []}},
      {type: 'api-request-blob', message: {role: 'user', content: 'Go'}},
      request('r1', 2),
      {...call('t1'), requestRef: 'r1', ...atSecond(5)},
      result('t1', 'ok', atSecond(66)),
      request('r2', 67),
      {...assistant('Done'), requestRef: 'r2', ...atSecond(70)},
    ].map((line) => (line['type'] === 'attachment' ? {...line, rendered: [{content: 'Context'}]} : line)),
  );

test('request records are no rows, and a rendered attachment of any type is hidden context', () => {
  const {rows} = timedSession().main;
  expect(rows.map((row) => (isHidden(row) ? row.text : row.kind))).toEqual(['prompt', 'Context', 'tool', 'reply']);
});

test("the waterfall has real model times, and a wait apart from the call's own time", () => {
  const session = timedSession();
  const steps = waterfallOf(session.main.rows, session).map(({kind, start, end, isEstimate}) => [
    kind,
    (end - start) / 1000,
    isEstimate,
  ]);
  expect(steps).toEqual([
    ['model', 3, false],
    ['wait', 60, undefined],
    ['tool', 1, undefined],
    ['model', 3, false],
  ]);
  expect(plainly(statusOf(session.main.rows[2]!, session))).toBe('waited 1m00s, 1.0s');
});

test('show folds unknown records by turn, but never one with a message, and --all keeps each', () => {
  const odd = (): Fields[] => [record('odd', {note: 'x'}), record('odd', {note: 'y'})];
  writeSession([
    user('One'),
    ...odd(),
    record('voice', {message: {content: 'Heard'}}),
    ...odd(),
    user('Two'),
    ...odd(),
  ]);
  const unknown = (...flags: string[]): unknown[] =>
    runJson<{timeline: Fields[]}>('show', SESSION, ...flags)
      .timeline.filter(({kind}) => kind === 'unknown')
      .map(({text}) => text);
  expect(unknown()).toEqual(['odd ×4', 'Heard', 'odd ×2']);
  expect(unknown('--all')).toHaveLength(7);
});

test('show divides days, and calls a call running only while its session is', () => {
  const now = {timestamp: new Date().toISOString()};
  writeSession([
    user('Then', {timestamp: '2026-05-01T12:00:00Z'}),
    call('t0'),
    user('Now', now),
    {...call('t1'), ...now},
  ]);
  const {stdout} = runCli(['show', SESSION]);
  expect(stdout).toMatch(/── 2026-05-0\d ──\n.*Then\n.*no result\n── [\d-]+ ──\n.*Now\n.*running\n/);
});

test("show --json gives a call's output apart from its input, and a subagent's cost", () => {
  writeSession([user('Go'), call('t1', 'Agent', {prompt: 'Count'}), result('t1', 'Three')]);
  writeSubagent('a1', [user('Count'), assistant('Three', {usage: {output_tokens: 1000}})], {toolUseId: 't1'});
  expect(runJson('show', SESSION)).toMatchObject({
    timeline: [{}, {action: 'agent', input: {prompt: 'Count'}, output: 'Three'}],
    subagents: [{costUsd: 0.015, tokens: {output: 1000}}],
  });
});

test('hook commands with one long opening keep what tells them apart', () => {
  const opening = 'curl --silent --max-time 2 --header Accept:json --data @- --request';
  const session = sessionOf([hook('Stop', 'f1', `${opening} PUT`), hook('Stop', 'f1', `${opening} POST`)]);
  expect(session.hookRuns.map((run) => hookScriptOf(run, session))).toEqual([
    'curl --silent --… PUT',
    'curl --silent --… POST',
  ]);
});

test("a row copies its command or its file's content alone, and its output apart", () => {
  const {rows} = sessionOf([
    call('t1', 'Bash', {command: 'make', description: 'Build'}),
    result('t1', 'rm -rf built'),
    call('t2', 'Read', {file_path: 'a.ts'}),
    result('t2', '     1→one\n     2→\ttwo'),
    call('t3', 'Write', {file_path: 'a.ts', content: 'new'}),
  ]).main;
  expect(rows.map((row) => mainTextOf(row)?.text)).toEqual(['make', 'one\n\ttwo', 'new']);
  expect(outputTextOf(rows[0]!)).toEqual({what: 'output', text: 'rm -rf built'});
});
