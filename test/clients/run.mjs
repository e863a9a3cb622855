// Installs the clients while there is a network, then runs the tests in a namespace that has only loopback.
import {execFileSync, spawnSync} from 'node:child_process';
import {existsSync, writeFileSync} from 'node:fs';
import {homedir} from 'node:os';
import path from 'node:path';

const PINNED = {'@anthropic-ai/claude-code': '2.1.361', '@openai/codex': '0.182.0'};

function fail(message) {
  console.error(`test:clients: ${message}`);
  process.exit(1);
}

// Anyone but root is root only to bring loopback up, and then themselves again.
const [enter, leave] =
  process.getuid?.() === 0
    ? [[], []]
    : [['--map-root-user'], ['unshare', `--map-user=${process.getuid?.()}`, `--map-group=${process.getgid?.()}`]];
const isolated = (...command) => [
  ...enter,
  '--net',
  'sh',
  '-c',
  'ip link set lo up && exec "$@"',
  'sh',
  ...leave,
  ...command,
];
if (spawnSync('unshare', isolated('true')).status !== 0) {
  fail('needs Linux with `unshare` and `ip`, and root or unprivileged user namespaces');
}

const isLatest = process.argv.includes('--latest');
const packages = Object.entries(PINNED).map(([name, pinned]) => ({
  name,
  version: isLatest ? execFileSync('npm', ['view', name, 'version'], {encoding: 'utf8'}).trim() : pinned,
}));
const cache = process.env.OBSERVER_TUI_CLIENTS_CACHE ?? path.join(homedir(), '.cache', 'observer-tui-clients');
const folder = path.join(cache, packages.map(({version}) => version).join('-'));
const specs = packages.map(({name, version}) => `${name}@${version}`);
console.log(`Testing against ${specs.join(' and ')}`);

const stamp = path.join(folder, 'installed');
if (!existsSync(stamp)) {
  const flags = ['--ignore-scripts', '--no-audit', '--no-fund', '--prefix', folder];
  if (spawnSync('npm', ['install', ...flags, ...specs], {stdio: 'inherit'}).status !== 0) fail('npm install failed');
  writeFileSync(stamp, '');
}

const vitest = ['node_modules/vitest/vitest.mjs', 'run', '--config', 'test/clients/vitest.config.ts'];
const filters = process.argv.slice(2).filter((word) => word !== '--latest');
const env = {...process.env, OBSERVER_TUI_CLIENTS: folder};
process.exit(
  spawnSync('unshare', isolated(process.execPath, ...vitest, ...filters), {env, stdio: 'inherit'}).status ?? 1,
);
