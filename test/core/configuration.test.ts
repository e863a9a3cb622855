import {mkdirSync, symlinkSync} from 'node:fs';
import {describe, expect, test} from 'vitest';
import {InputError} from '../../source/base/input-error.js';
import {readFrontmatter} from '../../source/formats/frontmatter.js';
import {ConfigurationReader} from '../../source/formats/claude/settings/reader.js';
import {type Fields} from '../support/records.js';
import {inHome, inProject} from '../support/world.js';
import {configuration, managedFile, onStop, projectFile, put, running, userFile} from './settings-support.js';

describe('scopes', () => {
  test('add up', async () => {
    put(userFile(), onStop('a'));
    put(projectFile(), onStop('b'));
    put(inProject('.claude', 'settings.local.json'), onStop('c'));
    put(managedFile(), onStop('e'));
    put(inHome('managed', 'managed-settings.d', 'more.json'), onStop('f'));
    const settingsFiles = [put(inHome('extra.json'), onStop('d'))];
    expect(await running(inProject(), {settingsFiles})).toEqual([
      'user a',
      'project b',
      'local c',
      'flag d',
      'managed e',
      'managed f',
    ]);
  });

  test('project settings come from the launch folder only, and local ones from the git root', async () => {
    for (const folder of ['.git', 'web']) mkdirSync(inProject(folder), {recursive: true});
    put(projectFile(), onStop('a'));
    put(inProject('.claude', 'settings.local.json'), onStop('b'));
    expect(await running(inProject('web'))).toEqual(['local b']);
  });

  test('a session in the home folder has the user’s hooks once', async () => {
    put(userFile(), onStop('a'));
    expect(await running(inHome())).toEqual(['user a']);
  });

  test.each(['/not/on/this/machine', String.raw`C:\Users\me\shop`, 'nul\0byte', '.'])(
    '%j has no files here',
    async (project) => {
      expect(await configuration(project)).toMatchObject({localRoot: undefined, problems: []});
    },
  );

  test.each([
    [{disableAllHooks: true}, {}, {}, ['managed m']],
    [{disableAllHooks: true}, {disableAllHooks: false}, {}, ['user u', 'managed m']],
    [{}, {disableAllHooks: false}, {disableAllHooks: true}, []],
    [{}, {}, {allowManagedHooksOnly: true}, ['managed m']],
    [{allowManagedHooksOnly: true}, {}, {}, ['user u', 'managed m']],
  ])('user %j, project %j, managed %j', async (user, project, managed, expected) => {
    put(userFile(), {...onStop('u'), ...user});
    put(projectFile(), project);
    put(managedFile(), {...onStop('m'), ...managed});
    expect(await running()).toEqual(expected);
  });
});

test('every type of handler is read', async () => {
  put(
    userFile(),
    onStop(
      {
        type: 'command',
        command: 'node',
        args: ['my hook.mjs'],
        if: 'Bash(git *)',
        timeout: 5,
        statusMessage: 'Wait',
        async: true,
      },
      {type: 'http', url: 'https://example.test/hook'},
      {type: 'mcp_tool', server: 'db', tool: 'check'},
      {type: 'agent', prompt: 'Done?'},
    ),
  );
  expect((await configuration()).handlers).toMatchObject([
    {command: 'node "my hook.mjs"', condition: 'Bash(git *)', timeoutSeconds: 5, statusMessage: 'Wait', isAsync: true},
    {type: 'http', command: 'https://example.test/hook'},
    {type: 'mcp_tool', command: 'db:check'},
    {type: 'agent', command: 'Done?'},
  ]);
});

describe('faults', () => {
  test.each<[Fields | string, string, string[]]>([
    ['{ not json', 'not valid JSON', []],
    ['[]', 'not a JSON object', []],
    [{hooks: {Stop: {}}}, 'hooks.Stop is not a list', []],
    [onStop({type: 'mcp_tool', server: 'db'}, 'b'), 'hooks.Stop[0].hooks[0]', ['project b']],
  ])('%j is named, and costs only itself', async (value, message, kept) => {
    put(userFile(), onStop('a'));
    const file = put(projectFile(), value);
    expect((await configuration()).problems).toMatchObject([{file, message: expect.stringContaining(message)}]);
    expect(await running()).toEqual(['user a', ...kept]);
  });

  test('a byte order mark and CRLF change nothing', async () => {
    put(userFile(), `\uFEFF${JSON.stringify(onStop('a'), undefined, 2).replaceAll('\n', '\r\n')}`);
    expect(await running()).toEqual(['user a']);
  });

  test('a missing --settings file is the user’s mistake', () => {
    expect(() => new ConfigurationReader({settingsFiles: [inHome('none.json')]})).toThrow(InputError);
  });
});

test('a second profile has its own settings, and a folder of logs alone has the user’s', async () => {
  put(userFile(), onStop('home'));
  put(inHome('.job', 'settings.json'), onStop('job'));
  const reader = new ConfigurationReader();
  expect((await reader.forProject(undefined, inHome('.job'))).handlers).toMatchObject([{command: 'job'}]);
  expect((await reader.forProject(undefined, inHome('backup'))).handlers).toMatchObject([{command: 'home'}]);
});

test('definitions load from each folder up to the repository’s root, and from what is synced', async () => {
  mkdirSync(inProject('.git'), {recursive: true});
  put(inProject('.claude', 'skills', 'top', 'SKILL.md'), '---\nname: summit\n---');
  put(inProject('web', '.claude', 'agents', 'file.md'), '---\nname: "coder"\n---');
  put(inProject('api', '.claude', 'skills', 'aside', 'SKILL.md'), '');
  put(inHome('.claude', 'skills', 'synced', 'account', 'sheets', 'SKILL.md'), '');
  const synced = inHome('.claude', 'plugins', 'synced', 'account', 'id');
  put(`${synced}/.claude-plugin/plugin.json`, {name: 'solo'});
  put(`${synced}/SKILL.md`, '---\nname: only\n---');
  expect((await configuration(inProject('web'))).definitions).toMatchObject([
    {name: 'sheets', scope: 'user'},
    {name: 'coder', kind: 'agent'},
    {name: 'top', alias: 'summit'},
    {name: 'solo:only', scope: 'plugin'},
  ]);
});

describe('plugins', () => {
  function install(installation: Fields = {}, isEnabled = true): void {
    put(userFile(), {enabledPlugins: {'kit@market': isEnabled}});
    const plugins = {'broken@market': [{}], 'kit@market': [{installPath: inHome('kit'), ...installation}]};
    put(inHome('.claude', 'plugins', 'installed_plugins.json'), {version: 2, plugins});
    put(inHome('kit', 'hooks', 'hooks.json'), onStop('a'));
  }

  test.each([['./more.json'], [['./more.json', './hooks/hooks.json']], [onStop('b')['hooks']]])(
    'the manifest adds %j',
    async (hooks) => {
      install();
      put(inHome('kit', 'more.json'), onStop('b'));
      put(inHome('kit', '.claude-plugin', 'plugin.json'), {hooks});
      expect(await running()).toEqual(['plugin a', 'plugin b']);
    },
  );

  test('one that is off, or another project’s, brings nothing', async () => {
    install({}, false);
    expect(await running()).toEqual([]);
    install({projectPath: inHome('other')});
    expect(await running()).toEqual([]);
  });

  test('its skills carry its name, and a broken neighbour is named', async () => {
    install();
    put(inHome('kit', 'skills', 'ship', 'SKILL.md'), 'Ship.');
    expect(await configuration()).toMatchObject({
      definitions: [{name: 'kit:ship', scope: 'plugin'}],
      problems: [{message: 'plugin broken@market has no installPath'}],
    });
  });

  test('a manifest adds skills and replaces agents, whose hooks are ignored', async () => {
    install();
    put(inHome('kit', '.claude-plugin', 'plugin.json'), {skills: ['./more'], agents: './own/b.md'});
    put(inHome('kit', 'skills', 'one', 'SKILL.md'), '---\nname: first\n---');
    put(inHome('kit', 'more', 'two', 'SKILL.md'), '');
    put(inHome('kit', 'agents', 'a.md'), '');
    put(inHome('kit', 'own', 'b.md'), `---\nhooks: ${JSON.stringify(onStop('b')['hooks'])}\n---`);
    expect((await configuration()).definitions).toMatchObject([
      {name: 'kit:first', alias: 'kit:one'},
      {name: 'kit:two'},
      {name: 'kit:b'},
    ]);
    expect(await running()).toEqual(['plugin a']);
  });

  test('subfolders are part of a name, except that of an agent outside a plugin', async () => {
    install();
    for (const root of [inHome('kit'), inProject('.claude')]) {
      for (const file of ['commands/git/pr/open.md', 'commands/git/notes.txt', 'agents/review/security.md']) {
        put(`${root}/${file}`, 'Text.');
      }
    }
    symlinkSync(inProject('.claude', 'commands'), inProject('.claude', 'commands', 'git', 'loop'), 'junction');
    const names = (await configuration()).definitions.map(({name}) => name);
    expect(names.sort()).toEqual(['git:pr:open', 'kit:git:pr:open', 'kit:review:security', 'security']);
  });
});

describe('frontmatter', () => {
  test('a command that is a link to itself is named', async () => {
    const file = inProject('.claude', 'commands', 'loop.md');
    mkdirSync(inProject('.claude', 'commands'), {recursive: true});
    symlinkSync(file, file);
    expect((await configuration()).problems).toMatchObject([{file}]);
  });

  const HOOKS = 'hooks:\n  Stop:\n    - hooks:\n        - {type: command, command: check.sh}';

  test('a skill’s and an agent’s hooks have an owner, and an agent’s Stop is SubagentStop', async () => {
    put(inProject('.claude', 'skills', 'ship', 'SKILL.md'), `---\n${HOOKS}\n---`);
    put(inProject('.claude', 'agents', 'file.md'), `---\nname: coder\n${HOOKS}\n---`);
    expect((await configuration()).handlers).toMatchObject([
      {scope: 'skill', owner: 'ship', event: 'Stop'},
      {scope: 'agent', owner: 'coder', event: 'SubagentStop'},
    ]);
  });

  test.each([
    ['description: Use when: shipping', 'Use when: shipping'],
    ['description: One\n  two\nname: x', 'One two'],
    ['description: Ships\nwhen_to_use: On: request', 'Ships On: request'],
    ['description: >-\n  Folded\n  text', 'Folded text'],
  ])('%j, also as Windows saves it', async (source, description) => {
    const text = `---\n${source}\n---\nBody`;
    for (const saved of [text, `\uFEFF${text.replaceAll('\n', '\r\n')}`]) {
      expect(await readFrontmatter(put(inHome('SKILL.md'), saved), [])).toMatchObject({description});
    }
  });
});
