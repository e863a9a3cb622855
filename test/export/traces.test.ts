import {execFile} from 'node:child_process';
import {once} from 'node:events';
import {createServer, type IncomingHttpHeaders} from 'node:http';
import {type AddressInfo} from 'node:net';
import {buffer} from 'node:stream/consumers';
import {expect, onTestFinished, test} from 'vitest';
import {providerName} from '../../source/analysis/export/provider.js';
import {spansOf} from '../../source/analysis/export/traces.js';
import {openHistory} from '../../source/analysis/memory-history.js';
import {assistant, call, failure, hook, result, user, type Fields} from '../support/records.js';
import {CLI, inHome, OTHER_SESSION, SESSION, writeSession, writeSubagent} from '../support/world.js';

type Request = {readonly url?: string; readonly headers: IncomingHttpHeaders; readonly body: Buffer};
type Sent = {readonly status: unknown; readonly stderr: string; readonly requests: Request[]};
type Options = {readonly env?: Record<string, string>; readonly status?: number; readonly answer?: string | Buffer};

const START = Date.UTC(2026, 4, 1);
const AS_JSON = {OTEL_EXPORTER_OTLP_PROTOCOL: 'http/json'};
const timed = (second: number, line: Fields): Fields => ({
  ...line,
  timestamp: new Date(START + second * 1000).toISOString(),
});

type Send = (args: readonly string[], options?: Options) => Promise<Sent>;

const send: Send = async (args, options) => (await receiver())(args, options);

/** Starts a loopback receiver, and gives a way to run the command against it, whatever the environment says. */
async function receiver(): Promise<Send> {
  let requests: Request[] = [];
  let reply: Options = {};
  const server = createServer(async (request, response) => {
    requests.push({url: request.url, headers: request.headers, body: await buffer(request)});
    response.writeHead(reply.status ?? 200).end(reply.answer ?? '');
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith('OTEL_'));
  const endpoint = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return (args, given = {}) => {
    [requests, reply] = [[], given];
    const env = {...Object.fromEntries(inherited), OTEL_EXPORTER_OTLP_ENDPOINT: endpoint, ...given.env};
    return new Promise((resolve) => {
      execFile(
        process.execPath,
        [CLI, 'export', '--format', 'otlp', ...args],
        {cwd: inHome(), env},
        (error, _, stderr) => resolve({status: error?.code ?? 0, stderr, requests}),
      );
    });
  };
}

const spansIn = ({requests}: Sent): Array<{spanId: string; name: string}> =>
  requests.flatMap(({body}) => JSON.parse(body.toString()).resourceSpans[0].scopeSpans[0].spans);

function writeStory(): Fields[] {
  const lines = [
    timed(0, user('Private prompt with PASSWORD=swordfish')),
    timed(2, call('t1', 'Bash', {command: 'private command'})),
    timed(3, hook('PreToolUse:Bash', 't1', 'node tools/guard.mjs --private', {durationMs: 500})),
    timed(4, failure('t1', 'private output')),
    timed(6, call('t2', 'Agent', {description: 'private task'})),
    timed(10, result('t2')),
    timed(3600, user('Private again')),
  ];
  writeSession(lines);
  const agent = [timed(7, user('private task')), timed(9, assistant('private reply'))];
  writeSubagent('a1', agent, {agentType: 'reviewer', toolUseId: 't2'});
  return lines;
}

test('a turn is a tree of model calls, tools, hooks and subagents at their real times', async () => {
  writeStory();
  writeSubagent('stray', [timed(5, user('unlinked'))], {agentType: 'loner'});
  const spans = spansOf(await openHistory().session(SESSION));
  const outline = spans.map(({name, parentId, startedAt, endedAt, isError}) => {
    const parent = spans.find(({spanId}) => spanId === parentId)?.name ?? 'root';
    return `${parent} > ${name} ${(startedAt - START) / 1000}-${(endedAt - START) / 1000}${isError ? ' error' : ''}`;
  });
  expect(outline).toEqual([
    'root > invoke_agent claude-code 0-10',
    'invoke_agent claude-code > execute_tool Bash 2-4 error',
    'execute_tool Bash > hook PreToolUse:Bash 2.5-3',
    'invoke_agent claude-code > execute_tool Agent 6-10',
    'invoke_agent claude-code > chat claude-sonnet-4-5 0-2',
    'invoke_agent claude-code > chat claude-sonnet-4-5 4-6',
    'execute_tool Agent > invoke_agent reviewer 7-9',
    'invoke_agent reviewer > chat claude-sonnet-4-5 7-9',
    'root > invoke_agent claude-code 3600-3600',
    'root > invoke_agent loner 5-5',
  ]);
  expect(spans[4]!.attributes).toMatchObject({'gen_ai.usage.output_tokens': 1, 'gen_ai.conversation.id': SESSION});
});

test('sends protobuf with the standard settings, the same bytes each time, and no text', async () => {
  writeStory();
  const env = {OTEL_EXPORTER_OTLP_HEADERS: 'x-team=shop', OTEL_SERVICE_NAME: 'shop-agents'};
  const [first, second] = [await send([SESSION], {env}), await send([SESSION], {env})];
  expect(first).toMatchObject({
    status: 0,
    stderr: expect.stringContaining('sent 9 spans of 1 session'),
    requests: [{url: '/v1/traces', headers: {'content-type': 'application/x-protobuf', 'x-team': 'shop'}}],
  });
  const {body} = first.requests[0]!;
  expect(body).toEqual(second.requests[0]!.body);
  expect(body.toString()).toMatch(/shop-agents[^]*tools\/guard\.mjs/);
  expect(body.toString()).not.toMatch(/private/i);
});

test('--include-text adds the text, masked', async () => {
  writeStory();
  const {requests, stderr} = await send([SESSION, '--include-text'], {env: AS_JSON});
  expect(requests[0]!.body.toString()).toMatch(/PASSWORD=\[masked\][^]*private command[^]*private reply/);
  expect(requests[0]!.body.toString()).not.toContain('swordfish');
  expect(stderr).toContain('masked 1 secret');
});

test("a range takes whole turns, and a fork's copies go once", async () => {
  writeSession([...writeStory(), timed(7200, user('Forked'))], OTHER_SESSION);
  const count = async (...args: string[]): Promise<number> => spansIn(await send(args, {env: AS_JSON})).length;
  expect(await count('--since', '2026-05-01')).toBe(10);
  expect(await count('--until', '2026-05-01T00:00:01Z')).toBe(8);
  expect(await count('--since', '2026-05-01T00:00:01Z')).toBe(2);
});

test('a long session goes in batches, with every span once', async () => {
  writeSession([user('Go'), ...Array.from({length: 600}, (_, index) => call(`t${index}`))]);
  const sent = await send([SESSION], {env: AS_JSON});
  expect([sent.requests.length, new Set(spansIn(sent).map(({spanId}) => spanId)).size]).toEqual([3, 1201]);
});

test.each([
  ['http/json', JSON.stringify({partialSuccess: {rejectedSpans: '2', errorMessage: 'old'}})],
  ['http/protobuf', Buffer.from([0x0a, 7, 0x08, 2, 0x12, 3, ...Buffer.from('old')])],
])('spans that the endpoint rejects over %s are counted', async (protocol, answer) => {
  writeStory();
  const {status, stderr} = await send([SESSION], {env: {OTEL_EXPORTER_OTLP_PROTOCOL: protocol}, answer});
  expect(status).toBe(1);
  expect(stderr).toMatch(/the endpoint says: old\n.*sent 7 spans .*rejected 2 more/);
});

test.each([
  [401, /HTTP 401 Unauthorized no key; 0 spans were accepted/],
  [503, /busy or unavailable/],
])('HTTP %i is one clear line', async (status, message) => {
  writeStory();
  const sent = await send([SESSION], {status, answer: 'no key', env: {OTEL_EXPORTER_OTLP_TIMEOUT: '700'}});
  expect([sent.status, sent.stderr.trimEnd().split('\n')]).toEqual([1, [expect.stringMatching(message)]]);
});

test('nothing is sent without a selection, or over an unknown protocol', async () => {
  writeStory();
  expect(await send([])).toMatchObject({status: 2, requests: []});
  expect(await send([SESSION], {env: {OTEL_EXPORTER_OTLP_PROTOCOL: 'grpc'}})).toMatchObject({status: 2, requests: []});
});

test('a receiver gets each span once, unless it refused them or they are asked for again', async () => {
  const lines = writeStory();
  const sendThere = await receiver();
  const count = async (headers: string, ...args: string[]): Promise<number> =>
    spansIn(await sendThere([SESSION, ...args], {env: {...AS_JSON, OTEL_EXPORTER_OTLP_HEADERS: headers}})).length;
  await sendThere([SESSION], {status: 401, env: {OTEL_EXPORTER_OTLP_HEADERS: 'experiment=0'}});
  expect([await count('experiment=0'), await count('experiment=0,Authorization=Bearer%20new')]).toEqual([9, 0]);
  writeSession([...lines, timed(3700, user('More')), timed(3701, assistant('Done'))]);
  expect([await count('experiment=0'), await count('experiment=0', '--resend')]).toEqual([2, 11]);
  expect(await count('experiment=1')).toBe(11);
});

test('a turn that is still running waits for a later export', async () => {
  const now = (line: Fields): Fields => ({...line, timestamp: new Date().toISOString()});
  const lines = [user('One'), assistant('Done'), user('Two'), call('t1')].map(now);
  writeSession(lines);
  const sendThere = await receiver();
  const first = await sendThere([SESSION], {env: AS_JSON});
  expect([spansIn(first).length, first.stderr]).toEqual([2, expect.stringContaining('1 turn still running')]);
  writeSession([...lines, ...[result('t1'), assistant('Done')].map(now)]);
  expect(spansIn(await sendThere([SESSION], {env: AS_JSON}))).toHaveLength(4);
});

test('a model call has its cost and starts at its request', async () => {
  const request = timed(3, {type: 'api-request', id: 'r1'});
  const usage = {input_tokens: 1_000_000, output_tokens: 0};
  writeSession([timed(0, user('Go')), request, timed(5, assistant('Done', {usage}, {requestRef: 'r1'}))]);
  const [, chat] = spansOf(await openHistory().session(SESSION));
  expect(chat).toMatchObject({startedAt: START + 3000, endedAt: START + 5000});
  expect(chat!.attributes['gen_ai.usage.cost']).toBeGreaterThanOrEqual(3);
});

test.each([
  ['firstParty', 'claude-sonnet-4-5', '', 'anthropic'],
  [undefined, 'claude-sonnet-4-5', 'msg_bdrk_01', 'aws.bedrock'],
  [undefined, 'us.anthropic.claude-sonnet-4-5-v1:0', '', 'aws.bedrock'],
  ['vertex', 'claude-sonnet-4-5', '', 'gcp.vertex_ai'],
  ['customEndpoint', 'deepseek-chat', '', 'deepseek'],
  ['openai', 'gpt-5-codex', '', 'openai'],
  ['ollama', 'home-made', '', 'ollama'],
])('the route %s with the model %s names its provider', (route, model, responseId, expected) => {
  expect(providerName(route, model, responseId)).toBe(expected);
});
