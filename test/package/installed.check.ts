// Installs the package as users do. It needs the registry, so it runs with `npm run test:package` and not `npm test`.
import {existsSync, mkdirSync, mkdtempSync, readdirSync, realpathSync, rmSync, writeFileSync} from 'node:fs';
import {tmpdir} from 'node:os';
import path from 'node:path';
import {pathToFileURL} from 'node:url';
import {spawnSync} from 'cross-spawn';
import {afterAll, describe, expect, test} from 'vitest';
import {packageFile} from '../../source/base/package-files.js';
import {inHome, SESSION} from '../support/world.js';

const scratch = realpathSync(mkdtempSync(path.join(tmpdir(), 'observer-package-')));
afterAll(() => rmSync(scratch, {recursive: true, force: true}));

/** Gives stdout, and fails with all the output unless the program exits 0. */
function run([program, ...args]: readonly string[], options: {cwd?: string; input?: string} = {}): string {
  // `npm run` hands down npm's settings, which hold the way to the registry.
  const env = {...process.env, npm_config_loglevel: 'warn', npm_config_cache: path.join(scratch, 'cache')};
  const {status, stdout, stderr} = spawnSync(program!, args, {cwd: inHome(), encoding: 'utf8', env, ...options});
  expect({status, output: stdout + stderr}).toEqual({status: 0, output: expect.not.stringContaining('EBADENGINE')});
  return stdout;
}

const INSTALL = ['npm', 'install', '--no-audit', '--no-fund'];

function tarball(): string {
  const find = (): string | undefined => readdirSync(scratch).find((name) => name.endsWith('.tgz'));
  if (!find()) run(['npm', 'pack', '--pack-destination', scratch], {cwd: packageFile()});
  return path.join(scratch, find()!);
}

const gitUrl = (): string => `git+${pathToFileURL(packageFile()).href}`;
const SOURCES = {tarball, ...(existsSync(packageFile('.git')) && {git: gitUrl})};

/** Each installs the package, and gives the command that starts it. */
const WAYS: Record<string, (spec: string) => string[]> = {
  local(spec) {
    writeFileSync(inHome('package.json'), '{"type": "module"}');
    run([...INSTALL, spec]);
    return [inHome('node_modules', '.bin', 'observer-tui')];
  },
  global(spec) {
    run([...INSTALL, '--global', '--prefix', inHome('prefix'), spec]);
    return [inHome('prefix', process.platform === 'win32' ? '' : 'bin', 'observer-tui')];
  },
  npx: (spec) => ['npx', '--yes', '--package', spec, 'observer-tui'],
};

const CONSUMER = `
import {loadSessions, type Session} from 'observer-tui';
const sessions: Session[] = loadSessions(['node_modules/observer-tui/fixtures/demo']).sessions;
// @ts-expect-error An id is text, which an untyped import would not know.
const wrong: number | undefined = sessions[0]?.id;
console.log(typeof wrong);
`;

describe.each(Object.entries(SOURCES))('%s', (_source, specOf) => {
  test.each(Object.entries(WAYS))('%s: the demo, the index and the recorder work', (_way, install) => {
    const program = install(specOf());
    expect(JSON.parse(run([...program, '--demo', '--json']))).not.toEqual([]);

    const logs = inHome('.claude', 'projects', '-shop');
    mkdirSync(logs, {recursive: true});
    // Enough to be shared out among the index's workers.
    const line = `${JSON.stringify({type: 'user', message: {role: 'user', content: 'zeppelin '.repeat(50_000)}})}\n`;
    for (let n = 0; n < 40; n++) writeFileSync(path.join(logs, `session-${n}.jsonl`), line);
    expect(JSON.parse(run([...program, 'search', 'zeppelin', '--json']))).toHaveLength(40);
    expect(existsSync(inHome('cache', 'observer-tui'))).toBe(true);

    run([...program, 'install', '--yes']);
    const data = inHome('data', 'observer-tui');
    run(['node', path.join(data, 'recorder', 'observer-tui.cjs'), 'record'], {input: `{"session_id": "${SESSION}"}`});
    expect(readdirSync(path.join(data, 'runs', SESSION))).toEqual(['events.jsonl']);
  });

  test('the library imports, with its types', () => {
    WAYS['local']!(specOf());
    writeFileSync(inHome('consumer.ts'), CONSUMER);
    const types = ['--typeRoots', packageFile('node_modules', '@types'), '--types', 'node'];
    const tsc = packageFile('node_modules', 'typescript', 'bin', 'tsc');
    run(['node', tsc, '--strict', '--module', 'nodenext', ...types, 'consumer.ts']);
    expect(run(['node', 'consumer.js'])).toBe('string\n');
  });
});
