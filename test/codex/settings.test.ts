import {mkdirSync} from 'node:fs';
import {expect, test} from 'vitest';
import {hashOf} from '../../source/formats/codex/trust.js';
import {type Configuration} from '../../source/formats/configuration.js';
import {formatOf} from '../../source/formats/formats.js';
import {type Fields} from '../support/records.js';
import {inProject, writeLines} from '../support/world.js';
import {inCodex} from './rollout.js';

const command = (name: string, fields?: Fields): Fields => ({type: 'command', command: name, ...fields});

const hash = (event: string, handler: Fields, matcher?: string): string =>
  hashOf({event, matcher, handler, position: ''});

const trust = (file: string, key: string, value: string): string[] => [
  `[hooks.state.${JSON.stringify(`${file}:${key}`)}]`,
  `trusted_hash = "${value}"`,
];

async function configuration(): Promise<Configuration> {
  mkdirSync(inProject('.git'), {recursive: true});
  return (await formatOf('codex').openSettings({})).forProject(inProject(), inCodex());
}

const statesOf = ({handlers, disabled}: Configuration): Fields =>
  Object.fromEntries([
    ...handlers.map((own) => [own.command, 'runs']),
    ...disabled.map((own) => [own.command, own.offBecause]),
  ]);

test.each([
  ['PreToolUse', command('a'), 'Bash', 'feea2cad'],
  ['PreToolUse', command('b', {timeout: 5, statusMessage: 'hi'}), 'Bash', 'b202bf7c'],
  ['PreToolUse', command('c', {async: true}), 'Bash', 'bd7f725f'],
  ['PreToolUse', command('l', {additionalContextLimit: 100}), 'Bash', 'f3ca4024'],
  ['PreToolUse', command('d'), undefined, 'f4b06830'],
  ['PreToolUse', command('e'), '', 'cb25eb14'],
  ['Stop', command('g'), 'x', '6ef398db'],
  ['SessionEnd', command('end'), undefined, 'd0a423de'],
  ['SessionEnd', command('end9', {timeout: 9}), undefined, 'a53b6441'],
])('the hash of %s %j is the one that Codex 0.177 computes', (event, handler, matcher, start) => {
  expect(hash(event, handler, matcher).slice(0, 15)).toBe(`sha256:${start}`);
});

test('a hook runs only while it is trusted as it stands, and switched on', async () => {
  const file = writeLines(inCodex('hooks.json'), [
    {hooks: {Stop: [{hooks: ['trusted', 'edited', 'new', 'off'].map((name) => command(name))}]}},
  ]);
  writeLines(inCodex('config.toml'), [
    ...trust(file, 'stop:0:0', hash('Stop', command('trusted'))),
    ...trust(file, 'stop:0:1', hash('Stop', command('as it was'))),
    ...trust(file, 'stop:0:3', hash('Stop', command('off'))),
    'enabled = false',
  ]);
  expect(statesOf(await configuration())).toEqual({
    trusted: 'runs',
    edited: expect.stringContaining('has changed'),
    new: expect.stringContaining('does not trust it'),
    off: expect.stringContaining('switched off'),
  });
});

test("a project's hooks need the project's trust too, and one switch stops them all", async () => {
  const file = writeLines(inProject('.codex', 'config.toml'), [
    '[[hooks.Stop]]',
    '[[hooks.Stop.hooks]]',
    'type = "command"',
    'command = "own"',
  ]);
  const trusted = trust(file, 'stop:0:0', hash('Stop', command('own')));
  const project = [`[projects.${JSON.stringify(inProject())}]`, 'trust_level = "trusted"'];
  const states: unknown[] = [];
  for (const config of [trusted, [...trusted, ...project], [...trusted, ...project, '[features]', 'hooks = false']]) {
    writeLines(inCodex('config.toml'), config);
    states.push(statesOf(await configuration())['own']);
  }
  expect(states).toEqual(['Codex does not trust the project', 'runs', 'config.toml sets features.hooks to false']);
});

test('one wrong value switches off its whole file, and broken TOML is named', async () => {
  const file = writeLines(inCodex('hooks.json'), [
    {hooks: {Stop: [{hooks: [command('a'), command('b', {timeout: '5'})]}]}},
  ]);
  const config = writeLines(inCodex('config.toml'), ['model =']);
  const read = await configuration();
  expect(statesOf(read)['a']).toBe('Codex refuses its file');
  expect(read.problems).toMatchObject([
    {file: config, message: expect.stringContaining('not valid TOML')},
    {file, refusesFile: true},
  ]);
});

test("skills are found in Codex's home and the project", async () => {
  writeLines(inCodex('config.toml'), []);
  writeLines(inCodex('skills', 'mine', 'SKILL.md'), ['---', 'name: notes', '---']);
  writeLines(inProject('.agents', 'skills', 'deploy', 'SKILL.md'), ['Deploy.']);
  expect((await configuration()).definitions.map(({name, scope}) => [name, scope])).toEqual([
    ['notes', 'user'],
    ['deploy', 'project'],
  ]);
});

const onStop = (name: string): Fields => ({hooks: {Stop: [{hooks: [command(name)]}]}});

test.each([
  ['.codex-plugin', undefined, 'hooks/hooks.json', 'usual'],
  ['.codex-plugin', './own.json', 'own.json', 'named'],
  ['.claude-plugin', ['./own.json'], 'own.json', 'named'],
  ['.codex-plugin', onStop('inline'), 'plugin.json#hooks[0]', 'inline'],
  ['.codex-plugin', [{}, onStop('inline')], 'plugin.json#hooks[1]', 'inline'],
])('a manifest in %s with the hooks %j is trusted under %s', async (folder, hooks, key, name) => {
  const inPlugin = (...parts: string[]): string => inCodex('plugins', 'cache', 'shop', 'tidy', '1.0.0', ...parts);
  writeLines(inPlugin(folder, 'plugin.json'), [{name: 'tidy', hooks}]);
  writeLines(inPlugin('hooks', 'hooks.json'), [onStop('usual')]);
  writeLines(inPlugin('own.json'), [onStop('named')]);
  writeLines(inCodex('config.toml'), [
    '[plugins."tidy@shop"]',
    ...trust(`tidy@shop:${key}`, 'stop:0:0', hash('Stop', command(name))),
  ]);
  expect(statesOf(await configuration())).toEqual({[name]: 'runs'});
});
