import {execFileSync} from 'node:child_process';
import {chmodSync, readFileSync, symlinkSync, writeFileSync} from 'node:fs';
import {describe, expect, test} from 'vitest';
import {MAX_NESTING} from '../../source/base/files/limits.js';
import {InputError} from '../../source/base/input-error.js';
import {discover} from '../../source/formats/discover.js';
import {loadSessions} from '../../source/session/walk-sessions.js';
import {assistant, call, event, result, user} from '../support/records.js';
import {inHome, inLogs, OTHER_SESSION, SESSION, writeLines, writeSession, writeSubagent} from '../support/world.js';
import {linesOf, read, sessionOf, timelineOf} from './read.js';

describe('lines', () => {
  test.each(['{"type":"assistant","mess', '[1]', 'null', '\0\0\0'])('%j costs only itself, and is counted', (bad) => {
    const {main, unread} = sessionOf(user('one'), bad, user('two'));
    expect(linesOf(main)).toEqual(['prompt one', expect.stringMatching(/^unread Line 2: not /), 'prompt two']);
    expect(unread).toHaveLength(1);
  });

  test('a line longer than a read block, cut inside a character, is whole', () => {
    const text = 'я🚀'.repeat(200_000);
    expect(timelineOf(user('a'), user(text), user('b'))).toEqual(['prompt a', `prompt ${text}`, 'prompt b']);
  });

  test.each([
    ['input', call('t1', 'Bash', {command: 'DEEP'})],
    ['a result', result('t1', [{type: 'x', value: 'DEEP'}])],
    ['an unknown record', {type: 'hologram', value: 'DEEP'}],
    ['an event', event('PostToolUse', SESSION, {tool_input: {value: 'DEEP'}})],
  ])('nesting past the limit in %s is refused by name', (_name, line) => {
    const deep = JSON.stringify(line).replace('"DEEP"', '['.repeat(100_000) + ']'.repeat(100_000));
    expect(timelineOf(deep, user('next'))).toEqual([
      `unread Line 1: nested more than ${MAX_NESTING} levels deep`,
      'prompt next',
    ]);
  });

  test('a field of another type is dropped, and its record is kept', () => {
    const reply = assistant('kept', {model: 7, usage: {input_tokens: '9', output_tokens: 2}}, {timestamp: {}, cwd: []});
    const session = sessionOf(reply, user(42));
    expect(linesOf(session.main)).toEqual(['reply kept', 'unknown user']);
    expect(session.usage[0]!.charges).toMatchObject([{input: 0, output: 2}]);
  });

  test('names from Object.prototype are only names', () => {
    writeSubagent('__proto__', [user('x')], {toolUseId: 'constructor'});
    const session = sessionOf(
      call('constructor', 'toString'),
      {type: 'constructor'},
      {type: 'system', subtype: '__proto__'},
    );
    expect(linesOf(session.main)).toEqual(['tool constructor', 'unknown constructor', 'unknown system: __proto__']);
  });

  test('a byte order mark, CRLF and blank lines give the clean files’ result', () => {
    const files = [
      writeSession([user('Привет'), call('t1', 'Agent', {})]),
      writeLines(inHome('events.jsonl'), [event('Stop', SESSION)]),
      writeSubagent('a1', [assistant('こんにちは')], {toolUseId: 't1'}),
      inLogs(SESSION, 'subagents', 'agent-a1.meta.json'),
    ];
    for (const file of files) writeFileSync(file, `\uFEFF${readFileSync(file, 'utf8').replaceAll('\n', '\r\n \r\n')}`);
    const {main, subagents} = read();
    expect([main, ...subagents].map(linesOf)).toEqual([
      ['prompt Привет', 'tool t1', 'event Stop'],
      ['reply こんにちは'],
    ]);
  });
});

describe('files', () => {
  const otherFile = (): string => inLogs(`${OTHER_SESSION}.jsonl`);
  function besideGoodSession(makeFault: () => void): unknown {
    writeSession([user('good')]);
    makeFault();
    const {sessions, problems} = loadSessions([inHome()]);
    expect(sessions.map(({title, files}) => [title, files.length])).toEqual([['good', 1]]);
    return problems;
  }

  test('a missing path is the user’s mistake', () => {
    expect(() => discover([inHome('none')])).toThrow(new InputError(`${inHome('none')}: no such file or folder`));
  });

  test('a log in a form that is not read is named, unless it is a backup of one that is', () => {
    const write = (): void => {
      for (const name of ['a.jsonl.xz', 'b.jsonl.bak', `${SESSION}.jsonl.bak`, 'c.jsonl.lock'])
        writeLines(inLogs(name), ['x']);
      symlinkSync(inHome('gone'), inLogs('d.jsonl'));
    };
    expect(besideGoodSession(write)).toEqual([
      {file: inLogs('a.jsonl.xz'), message: 'not read: a log ends in .jsonl, .jsonl.gz or .jsonl.zst'},
      {file: inLogs('b.jsonl.bak'), message: 'not read: a log ends in .jsonl, .jsonl.gz or .jsonl.zst'},
      {file: inLogs('d.jsonl'), message: 'a link to a file that is gone'},
    ]);
  });

  test('memory and index files are not transcripts', () => {
    const write = (): void =>
      ['sessions-index.json', 'memory/notes.md'].forEach((name) => writeLines(inLogs(name), [user('x')]));
    expect(besideGoodSession(write)).toEqual([]);
  });

  describe.skipIf(process.platform === 'win32')('on POSIX', () => {
    test('a named pipe is not waited for', () => {
      expect(besideGoodSession(() => execFileSync('mkfifo', [otherFile()]))).toEqual([
        {file: otherFile(), message: 'not a regular file'},
      ]);
      expect(() => discover([otherFile()])).toThrow(InputError);
    });

    test('links neither loop nor load a file twice', () => {
      const problems = besideGoodSession(() => {
        symlinkSync(inHome(), inLogs('up'));
        symlinkSync(inLogs(), inHome('again'));
        symlinkSync(inHome('gone'), inLogs('dangling.jsonl'));
        symlinkSync(otherFile(), otherFile());
      });
      expect(problems).toMatchObject([
        {message: 'too many symbolic links'},
        {message: 'a link to a file that is gone'},
      ]);
    });

    test.skipIf(process.getuid?.() === 0)('an unreadable file is named', () => {
      expect(besideGoodSession(() => chmodSync(writeLines(otherFile(), [user('x')]), 0))).toEqual([
        {file: otherFile(), message: 'permission denied'},
      ]);
    });
  });
});
