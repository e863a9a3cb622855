import {mkdirSync, rmSync, symlinkSync} from 'node:fs';
import {expect, test} from 'vitest';
import {detailPage} from '../../source/ui/reading/detail-page.js';
import {rowBody} from '../../source/ui/reading/row-body.js';
import {assistant, call, failure, hook, result, user, type Fields} from '../support/records.js';
import {inHome, inLogs, SESSION, writeLines, writeSubagent} from '../support/world.js';
import {sessionOf, textsOf, view, type View} from './support.js';

function detailOf(lines: Fields[], mode = 0): Promise<View> {
  const session = sessionOf(lines);
  return view(detailPage(session, session.main.rows.at(-1)!), mode);
}

const spilling = (path: string): Fields[] => [
  call('t1'),
  result('t1', 'preview', {toolUseResult: {persistedOutputPath: path}}),
];
const EDIT = {file_path: 'a.ts', old_string: 'keep\nold', new_string: 'keep\nnew'};

test('a command has its output, exit code, hook runs, place and raw lines', async () => {
  const lines = [
    user('hi'),
    call('t1', 'Bash', {command: 'npm test'}),
    hook('PreToolUse:Bash', 't1', 'node guard.mjs', {stdout: 'looks fine', stderr: 'slow'}),
    failure('t1', 'Exit code 2\n3 failed'),
  ];
  const {header, texts} = await detailOf(lines);
  expect(header[1]).toContain(`${SESSION}.jsonl:2`);
  const expected = [
    'npm test',
    'Output · exit 2',
    '3 failed',
    'node guard.mjs',
    'ok · exit 0 · 10ms',
    'looks fine',
    'slow',
  ];
  expect(texts).toEqual(expect.arrayContaining([...expected, '  "type": "attachment",']));
  const raw = await detailOf(lines, 1);
  expect(raw.texts.filter((text) => /^\w/.test(text))).toEqual([2, 4, 3].map((line) => `Raw JSON · line ${line}`));
});

test('an edit is a coloured diff', async () => {
  const {texts, lines} = await detailOf([call('t1', 'Edit', EDIT), result('t1')]);
  const first = texts.indexOf('  keep');
  expect(texts.slice(first, first + 3)).toEqual(['  keep', '- old', '+ new']);
  expect(lines.slice(first, first + 3).map((line) => line[1]!.tone)).toEqual([undefined, 'bad', 'good']);
});

test('an edit too large to compare says so, and has both its texts', async () => {
  const edits = Array.from({length: 2000}, () => ({old_string: 'old '.repeat(20), new_string: 'new '.repeat(20)}));
  const {texts} = await detailOf([call('t1', 'MultiEdit', {file_path: 'a.ts', edits})]);
  expect(texts).toContain('Too large to compare: the old text is followed by the new.');
  expect(texts.join('\n')).toMatch(/\n- old old[^]*more parts\n\+ new new/);
});

test('a recorded patch gives the diff its line numbers', async () => {
  const structuredPatch = [{oldStart: 9, newStart: 9, lines: [' keep', '-old', '+new', '\\ No newline']}];
  const {texts} = await detailOf([call('t1', 'Edit', EDIT), result('t1', 'ok', {toolUseResult: {structuredPatch}})]);
  expect(texts.join('\n')).toContain(' 9   keep\n10 - old\n10 + new\n\n');
});

test('a file that was read keeps its numbers apart from its code', async () => {
  const {texts} = await detailOf([
    call('t1', 'Read', {file_path: 'a.go'}),
    result('t1', '     9→if a {\n10\t\treturn'),
  ]);
  expect(texts).toEqual(expect.arrayContaining([' 9  if a {', '10      return']));
});

test("spilled output is read from the session's own folder, whatever machine wrote the path", async () => {
  writeLines(inLogs(SESSION, 'tool-results', 'out.txt'), ['all of it']);
  expect((await detailOf(spilling('C:\\Users\\x\\tool-results\\out.txt'))).texts).toContain('all of it');
});

test('a path or a link in a log opens nothing outside that folder', async () => {
  const outside = writeLines(inHome('private.txt'), ['not for showing']);
  mkdirSync(inLogs(SESSION, 'tool-results'), {recursive: true});
  symlinkSync(outside, inLogs(SESSION, 'tool-results', 'link.txt'));
  for (const path of [outside, '../../../../../private.txt', 'link.txt', '..']) {
    const {texts} = await detailOf(spilling(path));
    expect(texts[0]).toContain('The whole output is gone');
    expect(texts).toContain('preview');
    expect(texts).not.toContain('not for showing');
  }
});

test('the end of a huge text is two steps away, in the content and in the raw line', async () => {
  const lines = [call('t1'), result('t1', `${'0123456789'.repeat(320_000)} THE-END`)];
  for (const mode of [0, 1]) {
    const detail = await detailOf(lines, mode);
    expect(detail.texts.length).toBeLessThan(1000);
    const last = await (await detail.openPage('99 more parts')).openPage('part 100 ');
    expect(last.texts.join('')).toContain('THE-END');
  }
});

test('an Agent call opens its subagent', async () => {
  writeSubagent('a1', [user('go')], {agentType: 'coder', toolUseId: 't1'});
  const detail = await detailOf([call('t1', 'Agent', {prompt: 'go'}), result('t1')]);
  expect(detail.open('coder')).toMatchObject({place: {sessionId: SESSION, agentId: 'a1'}});
});

test('an image is a placeholder, and a log that has gone is named as such', async () => {
  const session = sessionOf([user([{type: 'image', source: {media_type: 'image/png', data: 'AAAA'}}])]);
  rmSync(session.files[0]!);
  const {texts} = await view(detailPage(session, session.main.rows[0]!));
  expect(texts).toEqual(['[image: image/png]', '', 'Raw JSON · line 1', 'Cannot be read: no such file or folder']);
});

test('reading mode has all of a reply, and says what it leaves out of a call', () => {
  const session = sessionOf([assistant('line\n'.repeat(50)), call('t1'), result('t1', 'out\n'.repeat(10))]);
  const [reply, command] = session.main.rows.map((row) => textsOf(rowBody(row, session, 40)));
  expect(reply).toHaveLength(50);
  expect(command).toEqual(['out', 'out', 'out', 'out', '… 6 more lines in the detail']);
});
