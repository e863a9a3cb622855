import {readdirSync, readFileSync, rmSync} from 'node:fs';
import {expect, test} from 'vitest';
import {backdated, hooksOf, type Group} from '../hooks/support.js';
import {inHome, inProject, runJson, writeLines} from '../support/world.js';
import {codexFile, delegate, say, script, shell, startCodex, trustHooks, type Codex} from './codex-driver.js';
import {expectAllRead, expectHookCounts, hookRunsMade, install, soon, spiesOn, spy} from './support/truth.js';

const PATCH = '*** Begin Patch\n*** Update File: a.txt\n@@\n-alpha\n+beta\n*** End Patch';

function startBusyCodex(): Promise<Codex> {
  writeLines(inProject('a.txt'), ['alpha']);
  return startCodex({
    main: [
      shell('echo no; exit 3'),
      script('apply_patch', PATCH),
      shell('echo forbidden'),
      ...delegate('child', 'all'),
      say('Finished.'),
    ],
    child: [shell('echo quokka'), ...delegate('grandchild', 'none')],
    grandchild: [shell('echo deep')],
  });
}

const writeHooks = (groups: readonly Group[]): string =>
  backdated(writeLines(codexFile('hooks.json'), [{hooks: hooksOf(groups)}]));

const turnHooks = (): Group[] => [
  ...spiesOn([
    'UserPromptSubmit',
    'PreToolUse',
    'PostToolUse',
    'SubagentStart',
    'SubagentStop',
    'Stop',
    'PreModelRequest',
  ]),
  ['PreToolUse', 'Bash', spy('guard', 'case "$input" in *forbidden*) echo no >&2; exit 2;; esac')],
  ['PostToolUse', 'Edit', spy('lint')],
];

test('subagents, a resume, a compaction, a fork and a review are read whole, with the tokens that were served', async () => {
  const codex = await startBusyCodex();
  await codex.exec('[play main]');
  const id = runJson('sessions')[0]!['id'] as string;
  await codex.exec('-c', 'model_auto_compact_token_limit=500', 'resume', id, 'and then?');
  await codex.exec('fork', id, 'another way');
  await codex.exec('review', '--uncommitted');

  expectAllRead(codex.served);
  expect(runJson('sessions').toReversed()).toMatchObject([
    {id, client: 'codex', prompts: 2, toolCalls: 9, subagents: 2, costIsPartial: false},
    {title: 'another way', forkOf: id},
    {subagents: 1},
  ]);
  expect(runJson<{files: unknown}>('summary', id).files).toMatchObject([{path: 'a.txt', added: 1, removed: 1}]);
  expect(runJson('search', 'is:error exit')).toMatchObject([{sessionId: id}]);
});

test('the runs that are inferred are those of the hooks that Codex trusts', async () => {
  const codex = await startBusyCodex();
  writeHooks([...turnHooks(), ['Stop', '', spy('untrusted')]]);
  trustHooks(({command}) => !String(command).includes('untrusted'));
  await codex.exec('[play main]');
  expect(hookRunsMade()).toMatchObject({guard: 4, lint: 1, Stop: 1});
  await expectHookCounts('observed', 'inferred');
});

test('with the recorder, starts and ends are counted too, and the session outlives its rollouts', async () => {
  const codex = await startBusyCodex();
  writeHooks([...turnHooks(), ...spiesOn(['SessionStart', 'SessionEnd'])]);
  install('--client', 'codex');
  trustHooks();
  await codex.exec('[play main]');
  await codex.exec('resume', '--last', 'and then?');
  await expectHookCounts('observed', 'inferred');

  const figures = {client: 'codex', prompts: 2, toolCalls: 9, subagents: 2, tokens: codex.served};
  expect(runJson('sessions')).toMatchObject([figures]);
  rmSync(inHome('.codex', 'sessions'), {recursive: true});
  await soon(() => expect(runJson('sessions')).toMatchObject([figures]));
});

test('a thread has a lock file while it is open, and none afterwards', async () => {
  const codex = await startCodex({});
  const [locks, listing] = [codexFile('thread-writer-locks'), inHome('locks')];
  writeHooks([['Stop', '', spy('list', `ls '${locks}' > '${listing}'`)]]);
  trustHooks();
  await codex.exec('hello');
  expect(readFileSync(listing, 'utf8')).toBe(`${runJson('sessions')[0]!['id'] as string}.lock\n`);
  expect(readdirSync(locks).filter((name) => !name.startsWith('.'))).toEqual([]);
});
