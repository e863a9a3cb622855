import path from 'node:path';
import * as fc from 'fast-check';
import {expect, test} from 'vitest';
import {classifyDebugLine} from '../../source/formats/claude/debug-log.js';
import {openHistory} from '../../source/analysis/memory-history.js';
import {recorderFolder} from '../../source/base/app-folders.js';
import {assistant, call, event, failure, hook, record, result, user, type Fields} from '../support/records.js';
import {inHome, SESSION, writeLines, writeSession} from '../support/world.js';
import {countsNow, rowsNow, writeSettings} from './support.js';

const AT = '2026-05-01T00:00:00.000Z';
const timeOf = (like: Fields, laterMs: number): string =>
  new Date(Date.parse(like['timestamp'] as string) + laterMs).toISOString();

/** A message with a line break is written as a JSON string. */
const line = (at: string, message: string): string =>
  `${at} [DEBUG] ${message.includes('\n') ? JSON.stringify(message) : message}`;
const ran = (at: string, name: string, command: string, status = 0, ms = 10): string =>
  line(at, `Hooks: ${name} [${command}] finished with status ${status} (${ms}ms)`);
const writeDebugLog = (lines: string[]): string => writeLines(inHome('.claude', 'debug', `${SESSION}.txt`), lines);

test.each([
  ['Hooks: Stop [a.sh] finished with status 2 (7ms)', {event: 'Stop', outcome: 'blocked', exitCode: 2, durationMs: 7}],
  ['Hooks: PostToolUse:Bash [a.sh] timed out after 1000ms (1009ms)', {outcome: 'timeout', durationMs: 1009}],
  ['Hooks: PostToolUse:Bash [a.sh] moved to the background (6ms)', {outcome: 'started', durationMs: undefined}],
  ['Hooks: PreToolUse:Bash [a.sh] failed to start (10ms)', {outcome: 'error', exitCode: undefined}],
  ['SessionEnd:other [a.sh] cancelled', {outcome: 'cancelled'}],
  ['Hooks: Stop [a.sh] ended in a new way (3ms)', {durationMs: 3}],
  ['SessionEnd:other [a.sh] completed with status 1', {name: 'SessionEnd:other', outcome: 'error'}],
  ['Hooks: Stop [a.sh] (plugin lint@market) finished with status 0 (2ms)', {plugin: 'lint', outcome: 'ok'}],
])('%s is a run', (message, expected) => {
  expect(classifyDebugLine(line(AT, message))).toMatchObject([{command: 'a.sh', ...expected}]);
});

test.each(['MCP [notes] failed to start', 'Hooks: Stop [a.sh] is about to run'])('%s is no run', (message) => {
  expect(classifyDebugLine(line(AT, message))).toEqual([]);
});

test('any command is read back as it was written, with either line ending, and no line throws', async () => {
  const pieces = fc.constantFrom(
    '[',
    ']',
    '] ',
    '"',
    '\\',
    '\n',
    ' ',
    'é',
    'run.sh',
    '(3ms)',
    '] finished with status 1',
  );
  const commands = fc.array(pieces, {minLength: 1, maxLength: 12}).map((parts) => parts.join(''));
  await fc.assert(
    fc.property(commands, fc.constantFrom('', '\r'), fc.nat(200), (command, ending, cut) => {
      const whole = ran(AT, 'PreToolUse:Bash', command);
      expect(classifyDebugLine(whole + ending)).toMatchObject([{command, exitCode: 0, durationMs: 10}]);
      expect(classifyDebugLine(whole.slice(0, cut)).length).toBeLessThan(2);
    }),
    {seed: 11, numRuns: 300},
  );
});

test('whichever runs also left a record, each counts once and none is inferred', async () => {
  const scripts = ['a', 'b', 'c'];
  writeSettings([
    [
      'PreToolUse',
      'Bash',
      ...scripts.map((name) => ({command: `node ${name}.mjs`, statusMessage: name === 'c' ? 'Checking' : undefined})),
    ],
  ]);
  const firings = fc.array(fc.shuffledSubarray(scripts), {minLength: 1, maxLength: 6});
  await fc.assert(
    fc.property(firings, async (loudScripts) => {
      const [records, lines]: [Fields[], string[]] = [[user('go')], []];
      for (const [index, loud] of loudScripts.entries()) {
        const made = call(`t${index}`);
        records.push(made);
        for (const [position, name] of scripts.entries()) {
          const durationMs = 10 + 40 * position;
          const timestamp = timeOf(made, durationMs);
          lines.push(
            ran(timestamp, 'PreToolUse:Bash', `node ${name}.mjs`, 0, durationMs),
            line(timestamp, 'Hooks: something else [x]'),
          );
          const command = name === 'c' ? 'Checking' : `node ${name}.mjs`;
          if (loud.includes(name))
            records.push({...hook('PreToolUse:Bash', `t${index}`, command, {durationMs}), timestamp});
        }
        records.push(result(`t${index}`));
      }
      writeSession(records);
      writeDebugLog(lines);
      expect(await countsNow()).toEqual(
        Object.fromEntries(scripts.map((name) => [`PreToolUse:Bash ${name}.mjs`, [loudScripts.length, 0]])),
      );
    }),
    {seed: 11, numRuns: 25},
  );
});

test('a silent run stands under its call, and a block or a timeout that both logs tell of counts once', async () => {
  const [prompt, first, firstResult] = [user('go'), call('t1'), result('t1')];
  const cancelled = {...record('attachment'), timestamp: timeOf(first, 900)};
  const second = call('t2');
  writeSession([
    prompt,
    first,
    firstResult,
    {
      ...cancelled,
      attachment: {type: 'hook_cancelled', hookName: 'PostToolUse:Bash', hookEvent: 'PostToolUse', toolUseID: 't1'},
    },
    second,
    failure('t2', 'PreToolUse:Bash hook error: [node guard.mjs]: no'),
  ]);
  writeDebugLog([
    ran(timeOf(first, 20), 'PreToolUse:Bash', 'node guard.mjs'),
    line(timeOf(first, 899), 'Hooks: PostToolUse:Bash [node slow.mjs] timed out after 800ms (805ms)'),
    ran(timeOf(second, 20), 'PreToolUse:Bash', 'node guard.mjs', 2),
  ]);
  expect(await rowsNow()).toMatchObject([
    {script: 'guard.mjs', observed: 2, blocks: 1},
    {script: 'slow.mjs', observed: 1, timeouts: 1},
  ]);
  const calls = (await openHistory().session(SESSION)).main.rows.filter(({kind}) => kind === 'tool');
  expect(calls.map(({children}) => children.length)).toEqual([2, 1]);
});

test('inference goes on in a process that ran without the debug log', async () => {
  writeSettings([['UserPromptSubmit', '', 'node a.mjs']]);
  const prompt = user('go');
  writeSession([prompt, assistant('done'), {type: 'cost-state', sessionId: SESSION, totalCostUSD: 0}, user('again')]);
  writeDebugLog([ran(timeOf(prompt, 12), 'UserPromptSubmit', 'node a.mjs')]);
  expect(await countsNow()).toEqual({'UserPromptSubmit a.mjs': [1, 1]});
});

test("a stream's run is its hook's, where only one can have made it", async () => {
  writeSettings([['PreToolUse', 'Bash', 'node a.mjs']]);
  const made = call('t1');
  const streamed = (subtype: string, laterMs: number, fields?: Fields): Fields => ({
    type: 'system',
    subtype,
    uuid: subtype,
    session_id: SESSION,
    hook_id: 'h1',
    hook_name: 'PreToolUse:Bash',
    hook_event: 'PreToolUse',
    written_at: timeOf(made, laterMs),
    ...fields,
  });
  writeSession([user('go'), made, result('t1')]);
  const capture = writeLines(inHome('.claude', 'projects', '-shop', 'capture.jsonl'), [
    streamed('hook_started', 5),
    streamed('hook_response', 45, {exit_code: 0, outcome: 'success'}),
  ]);
  const {hookRuns} = await openHistory([capture]).session(SESSION);
  expect(hookRuns).toMatchObject([{command: undefined, durationMs: 40}]);
  expect(await rowsNow()).toMatchObject([{script: 'a.mjs', observed: 1, inferred: 0, durations: [40]}]);
});

test("/resume's start is left to the debug log of the session that it left, though the recorder has it", async () => {
  writeSettings(['SessionStart', 'Stop'].map((name) => [name, '', 'node a.mjs']));
  const before = [user('go'), assistant('done'), {type: 'cost-state', modelUsage: {}}];
  const closing = record('system', {subtype: 'informational', content: 'Turn closed'});
  const resumed = event('SessionStart', SESSION, {source: 'resume'});
  const after = [user('go on'), assistant('done')];
  writeSession([...before, closing, ...after]);
  writeLines(path.join(recorderFolder(), SESSION, 'events.jsonl'), [resumed]);
  writeDebugLog([ran(timeOf(after[1]!, 50), 'Stop', 'node a.mjs')]);
  expect(await countsNow()).not.toHaveProperty(['SessionStart:resume a.mjs']);
});
