import {spawnSync} from 'node:child_process';
import {writeFileSync} from 'node:fs';
import {expect, test} from 'vitest';
import {inHome, runCli} from '../support/world.js';

const has = (shell: string): boolean => spawnSync(shell, ['--version']).status === 0;

function inShell(shell: string, script: string, ...args: string[]): string[] {
  writeFileSync(inHome('completion'), runCli(['completion', shell]).stdout);
  const {stdout, stderr} = spawnSync(shell, ['-c', script, ...args], {cwd: inHome(), encoding: 'utf8'});
  return `${stderr}${stdout}`.split('\n').filter(Boolean);
}

const CASES: ReadonlyArray<[string, string[]]> = [
  ['se', ['search', 'sessions']],
  ['export --for', ['--force', '--format']],
  ['usage --by m', ['model', 'month']],
  ['sessions --sort c', ['calls', 'cost']],
  ['hooks --sort b', ['blocks']],
  ['completion ', ['bash', 'fish', 'zsh']],
  ['--no', ['--no-mouse']],
  ['install --js', []],
  ['search --limit ', []],
];

test.runIf(has('bash')).each([...CASES, ['export --format = j', ['json']]])('bash completes %j', (line, expected) => {
  const script = `source ./completion; COMP_WORDS=("$0" "$@"); COMP_CWORD=$#; _observer_tui; printf '%s\\n' "\${COMPREPLY[@]}"`;
  expect(inShell('bash', script, 'observer-tui', ...line.split(' ')).sort()).toEqual(expected);
});

test.runIf(has('fish')).each(CASES)('fish completes %j', (line, expected) => {
  const script = `function observer-tui; end; source ./completion; complete -C "observer-tui ${line}"`;
  expect(
    inShell('fish', script)
      .map((offer) => offer.split('\t')[0])
      .sort(),
  ).toEqual(expected);
});

test.runIf(has('zsh'))('zsh registers its completion', () => {
  const script = 'autoload -U compinit; compinit -D -u; source ./completion; print $_comps[observer-tui]';
  expect(inShell('zsh', script)).toEqual(['_observer-tui']);
});

test('an unknown shell is a usage error', () => {
  expect(runCli(['completion', 'constructor'])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('bash, zsh, fish'),
  });
});
