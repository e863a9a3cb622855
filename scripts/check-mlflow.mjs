// Starts MLflow on loopback with its telemetry off, sends it the demo (or LOGS) twice, and reads the traces back.
// Usage: node scripts/check-mlflow.mjs [PATH-OF-mlflow [LOGS]]
// To get MLflow: micromamba create -y -p DIR -c conda-forge mlflow=3.10.1, and then pass DIR/bin/mlflow.
import assert from 'node:assert/strict';
import {execFile, spawn} from 'node:child_process';
import {once} from 'node:events';
import {mkdtempSync, rmSync} from 'node:fs';
import {createServer} from 'node:net';
import {tmpdir} from 'node:os';
import path from 'node:path';
import {setTimeout} from 'node:timers/promises';
import {fileURLToPath} from 'node:url';
import {promisify} from 'node:util';

const CLI = fileURLToPath(new URL('../dist/cli.cjs', import.meta.url));
const SELECTION = [process.argv[3] ?? '--demo', '--since', '2000-01-01'];
const START_SECONDS = 300;

const mlflow = process.argv[2] ? path.resolve(process.argv[2]) : 'mlflow';
const home = mkdtempSync(path.join(tmpdir(), 'observer-mlflow-'));
const env = {
  PATH: [...(process.argv[2] ? [path.dirname(mlflow)] : []), process.env.PATH].join(path.delimiter),
  HOME: home,
  CLAUDE_CONFIG_DIR: path.join(home, '.claude'),
  CODEX_HOME: path.join(home, '.codex'),
  OBSERVER_TUI_MANAGED_DIR: path.join(home, 'managed'),
  ...Object.fromEntries(
    ['CACHE', 'CONFIG', 'DATA', 'STATE'].map((kind) => [`XDG_${kind}_HOME`, path.join(home, kind)]),
  ),
};

async function freePort() {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const {port} = probe.address();
  await once(probe.close(), 'close');
  return String(port);
}

const port = await freePort();
const origin = `http://127.0.0.1:${port}`;
const server = spawn(
  mlflow,
  ['server', '--host', '127.0.0.1', '--port', port, '--workers', '1', '--backend-store-uri', 'sqlite:///mlflow.db'],
  {
    cwd: home,
    env: {...env, MLFLOW_DISABLE_TELEMETRY: 'true', DO_NOT_TRACK: 'true', MLFLOW_SERVER_ENABLE_JOB_EXECUTION: 'false'},
    // Its own process group, so that its workers end with it.
    detached: true,
    stdio: ['ignore', 'ignore', 'inherit'],
  },
);

async function untilHealthy() {
  for (let second = 0; second < START_SECONDS && server.exitCode === null; second++) {
    if ((await fetch(`${origin}/health`).catch(() => undefined))?.ok) return;
    await setTimeout(1000);
  }
  throw new Error('MLflow did not start');
}

const observer = (...args) =>
  promisify(execFile)(process.execPath, [CLI, ...args, ...SELECTION], {
    env: {
      ...env,
      OTEL_EXPORTER_OTLP_ENDPOINT: origin,
      OTEL_EXPORTER_OTLP_HEADERS: 'x-mlflow-experiment-id=0',
      OTEL_EXPORTER_OTLP_TIMEOUT: '120000',
    },
  });

async function ask(route, body) {
  const post = body && {method: 'POST', headers: {'content-type': 'application/json'}, body: JSON.stringify(body)};
  const response = await fetch(`${origin}/api/3.0/mlflow/traces/${route}`, post);
  if (!response.ok) throw new Error(`${route}: HTTP ${response.status} ${await response.text()}`);
  return response.json();
}

/** The spans that MLflow holds, its own token totals, and the costs that it was sent. */
async function readBack() {
  const locations = [{type: 'MLFLOW_EXPERIMENT', mlflow_experiment: {experiment_id: '0'}}];
  const {traces = []} = await ask('search', {locations, max_results: 500});
  const held = {traces: traces.length, spans: 0, tokens: 0, costUsd: 0};
  for (const {trace_id: id, trace_metadata: metadata} of traces) {
    const {spans} = (await ask(`batchGet?trace_ids=${id}`)).traces[0];
    const costs = spans.flatMap(({attributes}) => attributes.filter(({key}) => key === 'gen_ai.usage.cost'));
    held.spans += spans.length;
    held.tokens += JSON.parse(metadata['mlflow.trace.tokenUsage'] ?? '{}').total_tokens ?? 0;
    for (const {value} of costs) held.costUsd += Number(Object.values(value)[0]);
  }
  return held;
}

try {
  await once(server, 'spawn');
  await untilHealthy();
  const {total} = JSON.parse((await observer('usage', '--json')).stdout);
  const {stderr} = await observer('export', '--format', 'otlp');
  const held = await readBack();
  console.log(stderr, held);
  assert.equal(held.spans, Number(/sent (\d+) spans/.exec(stderr)[1]));
  assert.equal(
    held.tokens,
    Object.values(total.tokens).reduce((a, b) => a + b),
  );
  assert.equal(held.costUsd.toFixed(4), total.costUsd.toFixed(4));
  console.log((await observer('export', '--format', 'otlp')).stderr);
  assert.deepEqual(await readBack(), held);
  console.log('MLflow holds every span, with the tokens and cost of `usage`. A second send changed nothing.');
} finally {
  if (server.pid && server.exitCode === null) {
    process.kill(-server.pid);
    await once(server, 'exit');
  }
  rmSync(home, {recursive: true, force: true});
}
