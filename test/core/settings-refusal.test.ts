import {writeFileSync} from 'node:fs';
import {describe, expect, test} from 'vitest';
import {type Fields} from '../support/records.js';
import {inHome} from '../support/world.js';
import {configuration, managedFile, onStop, projectFile, put, running, userFile} from './settings-support.js';

describe('a whole file', () => {
  const beside = (event: string, groups: unknown): Fields => ({
    hooks: {...(onStop('a')['hooks'] as Fields), [event]: groups},
  });
  const handler = (fields: Fields): Fields[] => [{hooks: [{type: 'command', command: 'b', ...fields}]}];
  const text = JSON.stringify(onStop('a'));

  test.each<[Fields | string, string]>([
    [`// mine\n${text}`, 'not valid JSON'],
    [`${text.slice(0, -1)},}`, 'not valid JSON'],
    [text + ' '.repeat(2 ** 21), 'larger than 2 MB'],
    [beside('PreToolUse', handler({timeout: '5'})), 'hooks.PreToolUse[0].hooks[0].timeout must be a number'],
    [beside('PreToolUse', handler({type: undefined})), 'type must be a known type'],
    [beside('PermissionRequest', [{matcher: {tools: []}, hooks: []}]), 'matcher must be text'],
    [{...onStop('a'), PreToolUse: handler({})}, 'PreToolUse is a hook in the wrong place'],
    [{...onStop('a'), cleanupPeriodDays: 0}, 'must be more than 0'],
    [{...onStop('a'), permissions: {defaultMode: 'yolo'}}, 'permissions.defaultMode must be "acceptEdits" or'],
    [{...onStop('a'), attribution: 'me'}, 'must be true or false or an object'],
  ])('is refused (%#)', async (value, message) => {
    put(projectFile(), value);
    expect(await configuration()).toMatchObject({
      handlers: [],
      disabled: expect.arrayContaining([
        expect.objectContaining({command: 'a', offBecause: expect.stringContaining(message)}),
      ]),
      problems: [{message: expect.stringContaining(message), refusesFile: true}],
    });
  });

  test.each<Fields>([
    beside('SessionStart', handler({timeout: '5'})),
    beside('Tomorrow', []),
    beside('_comment', 'mine'),
    beside('PreToolUse', null),
    {
      ...onStop('a'),
      tomorrow: {a: 1},
      theme: 7,
      env: {N: 1},
      permissions: {allow: [7, 'bash(']},
      disableWorkflows: null,
    },
  ])('is accepted: %j', async (value) => {
    put(projectFile(), value);
    expect(await running()).toEqual(['project a']);
  });

  test('is read as UTF-16 only with a mark, little end first', async () => {
    put(projectFile(), '');
    const bytes = (): Buffer => Buffer.from(`\uFEFF${text}`, 'utf16le');
    for (const [saved, expected] of [
      [bytes(), ['project a']],
      [bytes().subarray(2), []],
      [bytes().swap16(), []],
    ] as const) {
      writeFileSync(projectFile(), saved);
      expect(await running()).toEqual(expected);
    }
  });

  test('that is refused switches nothing off elsewhere', async () => {
    put(userFile(), onStop('a'));
    put(projectFile(), {disableAllHooks: true, model: 5});
    expect(await running()).toEqual(['user a']);
  });
});

describe('an organisation’s settings', () => {
  test.each([
    [{}, ['managed r']],
    [{managedSourcesBehavior: 'merge'}, ['managed m', 'managed r']],
  ])('from its server with %j', async (more, expected) => {
    put(managedFile(), onStop('m'));
    put(inHome('.claude', 'remote-settings.json'), {...onStop('r'), ...more});
    expect(await running()).toEqual(expected);
  });

  test.each([
    [{allowManagedHooksOnly: true}, []],
    [{allowManagedHooksOnly: true, enabledPlugins: {'kit@skills-dir': true}}, ['plugin p']],
    [{strictPluginOnlyCustomization: ['hooks']}, ['plugin p']],
    [{strictPluginOnlyCustomization: ['mcp']}, ['user u', 'plugin p']],
  ])('%j', async (policy, expected) => {
    put(managedFile(), policy);
    put(userFile(), onStop('u'));
    put(inHome('.claude', 'skills', 'kit', '.claude-plugin', 'plugin.json'), {name: 'kit', ...onStop('p')});
    expect(await running()).toEqual(expected);
  });
});
