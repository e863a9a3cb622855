import {spawn, spawnSync} from 'node:child_process';
import {once} from 'node:events';
import {appendFileSync, existsSync, mkdirSync, readdirSync, statSync, symlinkSync, writeFileSync} from 'node:fs';
import {setImmediate, setTimeout} from 'node:timers/promises';
import {describe, expect, test} from 'vitest';
import {sizeOf} from '../../source/recorder/copy-file.js';
import {logError, MAX_ERROR_LOG_BYTES} from '../../source/recorder/error-log.js';
import {CLI, inHome, inProject, runCli, SESSION} from '../support/world.js';
import {fire, inData, inRun, loggedErrors, payloadOf, read, readJsonl, SILENT, start} from './support.js';

type Line = {session_id: string; event: string; payload: {tool_use_id?: string}};
const events = (): Line[] => readJsonl<Line>(inRun('events.jsonl'));
const lastLine = (): unknown => JSON.parse(read(inRun('events.jsonl')).trimEnd().split('\n').at(-1)!);

describe('an event', () => {
  test('is appended, silently, to a private folder', () => {
    expect(fire('PreToolUse', {tool_name: 'Bash'})).toMatchObject(SILENT);
    expect(events()).toEqual([
      {
        ts: expect.stringMatching(/^\d{4}-.+\.\d{3}Z$/),
        event: 'PreToolUse',
        session_id: SESSION,
        payload: JSON.parse(payloadOf('PreToolUse', {tool_name: 'Bash'})),
      },
    ]);
    const modes = [inData(), inRun(), inRun('events.jsonl')].map((file) => statSync(file).mode & 0o777);
    expect(modes).toEqual([0o700, 0o700, 0o600]);
  });

  test('keeps its text through a BOM, CRLF, deep nesting and large numbers', () => {
    const rest = `"n": 12345678901234567890, "t": "計画\u2028\\n", "deep": ${'['.repeat(20_000)}${']'.repeat(20_000)}}`;
    runCli(['record'], {input: `\uFEFF{\r\n"session_id": "${SESSION}",\r\n${rest}\r\n`});
    expect(read(inRun('events.jsonl')).split('"payload":')[1]).toBe(`{"session_id": "${SESSION}",${rest}}\n`);
  });

  test('may arrive in pieces, cut inside a character', async () => {
    const bytes = Buffer.from(payloadOf('UserPromptSubmit', {prompt: 'я'}));
    const child = spawn(process.execPath, [CLI, 'record']);
    child.stdin.write(bytes.subarray(0, -3));
    await setTimeout(200);
    child.stdin.end(bytes.subarray(-3));
    await once(child, 'exit');
    expect(lastLine()).toMatchObject({payload: {prompt: 'я'}});
  });

  test('goes to a relative --runs-dir under the project, wherever the agent is', () => {
    const env = {...process.env, CLAUDE_PROJECT_DIR: inProject()};
    spawnSync(process.execPath, [CLI, 'record', '--runs-dir=runs'], {env, cwd: inHome(), input: payloadOf('Setup')});
    expect(readJsonl(inProject('runs', SESSION, 'events.jsonl'))).toHaveLength(1);
  });

  test('stays whole among large parallel ones', async () => {
    const ids = Array.from({length: 12}, (_, n) => `t${n}`);
    const children = ids.map((id) => start('PostToolUse', {tool_use_id: id, tool_response: id.repeat(500_000)}));
    await Promise.all(children.map((child) => once(child, 'exit')));
    expect(new Set(events().map(({payload}) => payload.tool_use_id))).toEqual(new Set(ids));
  });
});

describe('after a killed recorder', () => {
  test('a torn line does not swallow the next event', () => {
    fire('SessionStart');
    appendFileSync(inRun('events.jsonl'), '{"ts":"2026');
    fire('PreToolUse');
    expect(read(inRun('events.jsonl')).split('\n').slice(1)).toEqual(['{"ts":"2026', JSON.stringify(lastLine()), '']);
    expect(lastLine()).toMatchObject({event: 'PreToolUse'});
  });

  test('SIGKILL in the middle of a write costs that event alone', async () => {
    fire('SessionStart');
    const before = read(inRun('events.jsonl'));
    const child = start('PostToolUse', {tool_response: 'x'.repeat(30e6)});
    const exit = once(child, 'exit');
    while (sizeOf(inRun('events.jsonl')) === Buffer.byteLength(before)) await setImmediate();
    child.kill('SIGKILL');
    await exit;
    fire('PreToolUse');
    expect(read(inRun('events.jsonl')).startsWith(before)).toBe(true);
    expect(lastLine()).toMatchObject({event: 'PreToolUse'});
  });
});

describe('a session id', () => {
  test('cannot lead outside the folder, or into another session', () => {
    const ids = [
      '..',
      '.',
      '../../out',
      inHome('out'),
      String.raw`..\out`,
      'a/b',
      'a:b',
      'a\0b',
      'NUL',
      'x'.repeat(999),
    ];
    for (const id of ids) expect(fire('PreToolUse', {session_id: id})).toMatchObject(SILENT);
    const recorded = readdirSync(inData('runs')).flatMap((name) => readJsonl(inData('runs', name, 'events.jsonl')));
    expect(recorded.map((line) => line['session_id']).sort()).toEqual(ids.toSorted());
    expect(readdirSync(inData('runs'))).toHaveLength(ids.length);
    expect([readdirSync(inHome()), readdirSync(inData())]).toEqual([['data'], ['runs']]);
  });

  test('is not followed through a link', () => {
    for (const folder of [inData('runs'), inHome('out')]) mkdirSync(folder, {recursive: true});
    symlinkSync(inHome('out'), inRun());
    expect(fire('PreToolUse')).toMatchObject(SILENT);
    expect(readdirSync(inHome('out'))).toEqual([]);
    expect(loggedErrors()).toMatchObject([{message: expect.stringContaining('a link')}]);
  });

  test('may be missing without losing the event', () => {
    fire('PreToolUse', {session_id: 7});
    expect(readJsonl(inData('runs', 'no-session', 'events.jsonl'))).toMatchObject([{event: 'PreToolUse'}]);
    expect(loggedErrors()).toMatchObject([{message: expect.stringContaining('no session_id')}]);
  });
});

describe('a fault is silent, and logged:', () => {
  test.each(['', 'secret words', '[1]', '{"secret":'])('stdin %j', (input) => {
    expect(runCli(['record'], {input})).toMatchObject(SILENT);
    const message = `stdin is not a JSON object (${input.length} characters)`;
    expect(loggedErrors()).toEqual([{ts: expect.any(String), event: null, session_id: null, message}]);
  });

  test('an unknown flag', () => {
    expect(fire('PreToolUse', {}, ['--bogus', '--runs-dir'])).toMatchObject(SILENT);
    expect(events()).toHaveLength(1);
    expect(loggedErrors()).toMatchObject([{message: 'ignored on the command line: --bogus --runs-dir'}]);
  });

  test('a runs folder that cannot be made', () => {
    writeFileSync(inHome('file'), '');
    expect(fire('PreToolUse', {}, ['--runs-dir', inHome('file', 'runs')])).toMatchObject(SILENT);
    expect(loggedErrors()).toMatchObject([
      {event: 'PreToolUse', session_id: SESSION, message: expect.stringContaining(inHome('file', 'runs'))},
    ]);
  });

  test('a disk that fills during the write', () => {
    const input = payloadOf('PostToolUse', {tool_response: 'x'.repeat(100_000)});
    const limited = ['-c', 'ulimit -f 8; exec "$@"', 'sh', process.execPath, CLI, 'record'];
    expect(spawnSync('sh', limited, {input, encoding: 'utf8'})).toMatchObject(SILENT);
    expect(loggedErrors()).toMatchObject([{message: expect.stringContaining(inRun('events.jsonl'))}]);
    fire('PreToolUse');
    expect(lastLine()).toMatchObject({event: 'PreToolUse'});
  });
});

test('stays silent when even its errors cannot be written', () => {
  writeFileSync(inHome('data'), '');
  expect(fire('Stop')).toMatchObject(SILENT);
  expect(existsSync(inData())).toBe(false);
});

test('the error log is bounded, and keeps the newest', () => {
  for (let n = 0; n < 600; n++) logError(undefined, `${n} ${'x'.repeat(5000)}`);
  expect(sizeOf(inData('recorder-errors.jsonl'))).toBeLessThanOrEqual(MAX_ERROR_LOG_BYTES);
  expect(loggedErrors().at(-1)?.['message']).toMatch(/^599 /);
});
