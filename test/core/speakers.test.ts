import {describe, expect, test} from 'vitest';
import {summarise} from '../../source/analysis/summary.js';
import {rowsOfKind} from '../../source/session/model.js';
import {assistant, attachment, call, record, result, user, type Fields} from '../support/records.js';
import {OTHER_SESSION, SESSION, writeSession} from '../support/world.js';
import {read, sessionOf, timelineOf} from './read.js';

const TEAMMATE = '<teammate-message teammate_id="docs">Built</teammate-message>';

describe('who spoke', () => {
  test.each([
    ['Hello', {origin: {kind: 'peer'}}, 'peer Hello'],
    ['Hello', {origin: {kind: 'channel'}, isMeta: true}, 'peer Hello'],
    ['<command-name>/ship</command-name>', {origin: {kind: 'coordinator'}}, 'peer <command-name>/ship</command-name>'],
    ['<command-name>/ship</command-name>', {isMeta: true}, 'system /ship'],
    ['Go on', {origin: {kind: 'something-new'}}, 'system Go on'],
    [`Another Claude session sent a message:\n${TEAMMATE}`, {}, 'peer Built'],
    [TEAMMATE, {origin: {kind: 'human'}}, `prompt ${TEAMMATE}`],
    ['Stop hook feedback: why?', {origin: {kind: 'human'}}, 'prompt Stop hook feedback: why?'],
  ])('%j with %j, as a record and as a queued command', (text, fields, row) => {
    expect(timelineOf(user(text, fields), assistant('ok'))).toEqual([row, 'reply ok']);
    expect(timelineOf(attachment('queued_command', {prompt: text, commandMode: 'prompt', ...fields}))).toEqual([row]);
  });

  test("each of several messages is a row, without the client's advice", () => {
    const idle = '<teammate-message teammate_id="docs">{"type":"idle_notification","result":"Over"}</teammate-message>';
    expect(timelineOf(user(`${TEAMMATE}\n${idle}\n\nSome advice`))).toEqual([
      'peer Built',
      'peer (idle notification) Over',
    ]);
  });

  test('an approved plan that the client hands over is a prompt', () => {
    const handover = user('Implement the following plan:\nRound up', {origin: {kind: 'auto-continuation'}});
    expect(sessionOf(handover).main.rows).toMatchObject([{kind: 'prompt', plan: 'Round up'}]);
  });

  test('a peer is named', () => {
    expect(sessionOf(user(TEAMMATE)).main.rows[0]).toMatchObject({from: 'docs'});
  });

  test("the queue's own record of a peer's message is no prompt", () => {
    const absorbed = {type: 'queue-operation', operation: 'remove', reason: 'absorbed_mid_turn', content: 'Ready'};
    expect(timelineOf(absorbed, attachment('queued_command', {prompt: 'Ready', origin: {kind: 'peer'}}))).toEqual([
      'peer Ready',
    ]);
  });

  test('setting a goal is a prompt, and clearing it is not', () => {
    const goal = (args: string): Fields =>
      user(`<command-name>/goal</command-name><command-args>${args}</command-args>`);
    const printed = (): Fields => user('<local-command-stdout>Noted</local-command-stdout>');
    const {main} = sessionOf(goal('lint passes'), printed(), call('t1'), result('t1'), goal('clear'), printed());
    expect(rowsOfKind(main.rows, 'prompt').map((row) => row.goal)).toEqual(['lint passes']);
  });

  test('a session that only a teammate spoke to is listed', () => {
    expect(summarise(sessionOf(user(TEAMMATE), assistant('ok')))).toMatchObject({
      prompts: 0,
      isListed: true,
      title: 'Built',
    });
  });
});

describe('a title', () => {
  const named = (customTitle: string, sessionId: string): Fields => ({type: 'custom-title', customTitle, sessionId});

  test.each([
    '<pasted_content id="1">\nFix totals\n</pasted_content id="1">',
    'Implement the following plan:\n\n# Plan: Fix totals',
    '\n## User Input\n\n```text\nFix totals\n```',
    '[Pasted text #1 +4 lines] Fix totals',
  ])('leaves out the wrapper in %j', (text) => {
    expect(sessionOf(user(text)).title).toBe('Fix totals');
  });

  test("is not another session's", () => {
    expect(sessionOf(user('Mine'), named('Theirs', OTHER_SESSION)).title).toBe('Mine');
    expect(sessionOf(user('Mine'), named('Named', SESSION), named('Theirs', OTHER_SESSION)).title).toBe('Named');
  });

  test('survives the renaming of its file', () => {
    writeSession([user('Mine', {sessionId: OTHER_SESSION}), named('Named', OTHER_SESSION)]);
    expect(read().title).toBe('Named');
  });
});

test('a rewind to the first prompt is marked, and a prompt with no parent field is not', () => {
  const rewinds = (fields: Record<string, unknown>): unknown[] =>
    rowsOfKind(sessionOf(user('red', fields), assistant('ok'), user('blue', fields)).main.rows, 'prompt').map(
      (row) => row.isRewind,
    );
  expect([rewinds({parentUuid: null}), rewinds({})]).toEqual([
    [false, true],
    [false, false],
  ]);
});

test('a relocated session belongs to its new project, and one that only changed folder does not', () => {
  const moved = record('relocated', {relocatedCwd: '/billing'});
  expect(sessionOf(user('a', {cwd: '/shop'}), moved, user('b', {cwd: '/billing/api'})).project).toBe('/billing');
  expect(sessionOf(user('a', {cwd: '/shop'}), user('b', {cwd: '/billing'})).project).toBe('/shop');
});
