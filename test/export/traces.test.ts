import {execFile} from 'node:child_process';
import {once} from 'node:events';
import {createServer, type IncomingHttpHeaders} from 'node:http';
import {type AddressInfo} from 'node:net';
import {buffer} from 'node:stream/consumers';
import {expect, onTestFinished, test} from 'vitest';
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

/** Runs the command against a loopback receiver of its own, whatever the environment says. */
async function send(args: readonly string[], {env, status = 200, answer = ''}: Options = {}): Promise<Sent> {
  const requests: Request[] = [];
  const server = createServer(async (request, response) => {
    requests.push({url: request.url, headers: request.headers, body: await buffer(request)});
    response.writeHead(status).end(answer);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith('OTEL_'));
  const endpoint = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const options = {
    cwd: inHome(),
    env: {...Object.fromEntries(inherited), OTEL_EXPORTER_OTLP_ENDPOINT: endpoint, ...env},
  };
  return new Promise((resolve) => {
    execFile(process.execPath, [CLI, 'export', '--format', 'otlp', ...args], options, (error, _, stderr) =>
      resolve({status: error?.code ?? 0, stderr, requests}),
    );
  });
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
