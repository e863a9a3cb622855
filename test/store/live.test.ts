import {appendFileSync, rmSync} from 'node:fs';
import {afterEach, expect, test, vi} from 'vitest';
import {type Explorer, type ExplorerStatus, type Followed} from '../../source/store/explorer.js';
import {openExplorer} from '../../source/store/open-explorer.js';
import {assistant, user} from '../support/records.js';
import {OTHER_SESSION, SESSION, toJsonl, writeSession, writeSubagent} from '../support/world.js';

const PATIENCE = {timeout: 20_000};
let explorer: Explorer;
let status: ExplorerStatus | undefined;

function open(): void {
  status = undefined;
  explorer = openExplorer({paths: []});
  explorer.watch((next) => (status = next));
}

function follow(id: string): Followed[] {
  const updates: Followed[] = [];
  explorer.follow(id, (update) => updates.push(update));
  return updates;
}

const titles = (): string[] | undefined => status?.sessions.map(({title}) => title);

afterEach(() => explorer.close());

test('sessions come and go, also in a folder that did not exist', async () => {
  open();
  await vi.waitFor(() => expect(titles()).toEqual([]), PATIENCE);
  const file = writeSession([user('First')]);
  await vi.waitFor(() => expect(titles()).toEqual(['First']), PATIENCE);
  writeSession([user('Second')], OTHER_SESSION);
  rmSync(file);
  await vi.waitFor(() => expect(titles()).toEqual(['Second']), PATIENCE);
  await vi.waitFor(async () => expect(await explorer.search('second')).toHaveLength(1), PATIENCE);
});

test('a long list starts from its top as it was last time, and is then put right', async () => {
  const files = Array.from({length: 120}, (_, index) =>
    writeSession([user(`Task ${index}`)], String(index).padStart(8, '0') + SESSION.slice(8)),
  );
  open();
  await vi.waitFor(() => expect([titles()?.length, status?.progress]).toEqual([120, undefined]), PATIENCE);
  await explorer.facet('usage');
  await explorer.close();
  rmSync(files[119]!);
  explorer = openExplorer({paths: []});
  const tops: unknown[] = [];
  explorer.watch(({sessions}) => tops.push([sessions.length, sessions[0]?.title]));
  await vi.waitFor(() => expect(tops.at(-1)).toEqual([119, 'Task 118']), PATIENCE);
  expect(tops[0]).toEqual([100, 'Task 119']);
});

test('a followed session gains lines, half-written ones when they are whole, and subagents', async () => {
  const file = writeSession([user('Watch')]);
  open();
  await explorer.sessions();
  const updates = follow(SESSION);
  const line = toJsonl([assistant('Fresh')]);
  appendFileSync(file, line.slice(0, 30));
  await vi.waitFor(() => expect(updates.at(-1)).toMatchObject({session: {unread: [{line: 2}]}}), PATIENCE);
  appendFileSync(file, line.slice(30));
  await vi.waitFor(
    () => expect(updates.at(-1)).toMatchObject({session: {unread: [], main: {rows: [{}, {text: 'Fresh'}]}}}),
    PATIENCE,
  );
  writeSubagent('a1', [user('Look')]);
  await vi.waitFor(() => expect(updates.at(-1)).toMatchObject({session: {subagents: [{id: 'a1'}]}}), PATIENCE);
});

test('a large session shows its end, with true line numbers, before all of it is read', async () => {
  writeSession([
    user('Opening'),
    ...Array.from({length: 500}, () => assistant('x'.repeat(40_000))),
    assistant('Closing'),
  ]);
  open();
  await vi.waitFor(() => expect(titles()).toEqual(['Opening']), PATIENCE);
  const updates = follow(SESSION);
  await vi.waitFor(() => expect(updates.length).toBeGreaterThan(1), PATIENCE);
  const ends = updates.map(
    (update) => 'session' in update && [update.isWhole, update.session.main.rows.at(-1)?.source.line],
  );
  expect(ends.slice(0, 2)).toEqual([
    [false, 502],
    [true, 502],
  ]);
});
