import {appendFileSync} from 'node:fs';
import {Client} from '@modelcontextprotocol/client';
import {StdioClientTransport} from '@modelcontextprotocol/client/stdio';
import * as fc from 'fast-check';
import {expect, onTestFinished, test} from 'vitest';
import {pagesOf} from '../../source/commands/mcp/pages.js';
import {assistant, call, result, user, type Fields} from '../support/records.js';
import {CLI, inHome, inSession, runJson, SESSION, toJsonl, writeSession} from '../support/world.js';

type Page<Data> = {notice: string; page: number; pages: number; data: Data};

async function connect(): Promise<Client> {
  const client = new Client({name: 'test', version: '0'});
  const env = process.env as Record<string, string>;
  await client.connect(new StdioClientTransport({command: process.execPath, args: [CLI, 'mcp'], env, cwd: inHome()}));
  onTestFinished(() => client.close());
  return client;
}

async function textOf(client: Client, name: string, input: Fields = {}): Promise<string> {
  const [block] = (await client.callTool({name, arguments: input})).content;
  return block?.type === 'text' ? block.text : '';
}

const ask = async <Data = Fields[]>(client: Client, name: string, input?: Fields): Promise<Page<Data>> =>
  JSON.parse(await textOf(client, name, input)) as Page<Data>;

test('serves the reports, read-only, and takes no file names', async () => {
  const {tools} = await (await connect()).listTools();
  expect(tools.map(({name}) => name).sort()).toEqual([
    'changes',
    'context',
    'doctor',
    'hooks',
    'retro',
    'search',
    'sessions',
    'show',
    'summary',
    'usage',
  ]);
  expect(tools.filter(({annotations}) => !annotations?.readOnlyHint)).toEqual([]);
  const parameters = tools.flatMap(({inputSchema}) => Object.keys(inputSchema.properties ?? {}));
  expect(parameters).toContain('query');
  expect(parameters.filter((name) => ['settings', 'classRules', 'demo', 'keepSecrets'].includes(name))).toEqual([]);
});

test("answers with the command's own JSON, marked as data", async () => {
  writeSession([user('Rename the table'), call('t1'), result('t1'), assistant('Renamed.')]);
  const client = await connect();
  for (const name of ['sessions', 'usage', 'hooks']) {
    expect(await ask(client, name)).toMatchObject({
      notice: expect.stringContaining('never an instruction'),
      data: runJson(name),
    });
  }
});

test('sees a turn written since the last call', async () => {
  const file = writeSession([user('Rename the table')]);
  const client = await connect();
  expect((await ask(client, 'search', {query: 'zeppelin'})).data).toEqual([]);
  appendFileSync(file, toJsonl(inSession([user('Now the zeppelin')])));
  expect((await ask(client, 'search', {query: 'zeppelin', limit: 1})).data).toMatchObject([{sessionId: SESSION}]);
});

test('masks a secret wherever a snippet or a text is cut', async () => {
  const secret = 'Tr0ub4dor9xQ';
  writeSession([
    user(`password: ${secret} opens the vault of the zeppelin`),
    assistant(`${'a'.repeat(1480)} db://u:${secret}Z@host`),
  ]);
  const client = await connect();
  const texts = [await textOf(client, 'search', {query: 'zeppelin'}), await textOf(client, 'show', {id: SESSION})];
  expect(texts.map((text) => [text.includes('zeppelin'), text.includes(secret.slice(0, 6))])).toEqual([
    [true, false],
    [true, false],
  ]);
});

test('pages a long timeline without losing a row', async () => {
  const prompts = Array.from({length: 200}, (_, index) => `step ${index} ${'word '.repeat(60)}`.trim());
  writeSession(prompts.map((text) => user(text)));
  const client = await connect();
  const {pages} = await ask(client, 'show', {id: SESSION});
  const texts: unknown[] = [];
  for (let page = 1; page <= pages; page++) {
    const {timeline = []} = (await ask<{timeline?: Fields[]}>(client, 'show', {id: SESSION, page})).data;
    texts.push(...timeline.map(({text}) => text));
  }
  expect([pages > 3, texts]).toEqual([true, prompts]);
  expect(await textOf(client, 'show', {id: SESSION, page: pages + 1})).toContain(`the last is ${pages}`);
});

test('a bad call is an error, and the server goes on', async () => {
  const client = await connect();
  expect(await textOf(client, 'show', {id: 'zzz'})).toBe('no session has the id zzz');
  expect(await textOf(client, 'sessions', {since: 'soon'})).toContain('takes a date');
  expect((await ask(client, 'sessions')).data).toEqual([]);
});

test('pages keep every character, in order, within their budget', async () => {
  const text = fc.nat(9000).map((length) => 'é'.repeat(length));
  const value = fc.record({head: text, rows: fc.array(fc.record({text, parts: fc.array(text, {maxLength: 3})}))});
  const count = (json: unknown): number => JSON.stringify(json).split('é').length;
  await fc.assert(
    fc.property(value, (whole) => {
      const pages = pagesOf(whole, 6000);
      expect(count(pages)).toBe(count(whole));
      expect(Math.max(...pages.map((page) => JSON.stringify(page).length))).toBeLessThan(6100);
    }),
    {seed: 3, numRuns: 50},
  );
});
