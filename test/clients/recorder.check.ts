import {existsSync, rmSync, utimesSync} from 'node:fs';
import {expect, test} from 'vitest';
import {writeSettings} from '../hooks/support.js';
import {inHome, inProject, runCli, runJson} from '../support/world.js';
import {agent, bash} from './support/claude-model.js';
import {startClaude} from './support/claude.js';
import {
  expectAllRead,
  expectHookCounts,
  findingCodes,
  hookRunsCounted,
  install,
  soon,
  spiesOn,
  spy,
} from './support/truth.js';

const SCRIPTS = {main: [bash('echo hi'), agent('inner'), 'All finished.'], inner: [bash('echo deep')]};
const runFolder = (id: string): string => inHome('data', 'observer-tui', 'runs', id);

test("a recorded session outlives the client's clean-up, and uninstall stops the recording", async () => {
  const claude = await startClaude(SCRIPTS);
  install();
  const {id} = await claude.ask('[play main]');
  await claude.ask('/compact', '--resume', id);
  await claude.ask('and then', '--resume', id);
  expect(findingCodes()).toEqual([]);
  await soon(() => expect(runJson('sessions', runFolder(id))).toMatchObject([{tokens: claude.served}]));
  rmSync(inHome('.claude', 'projects'), {recursive: true});
  expect(runJson('sessions')).toMatchObject([{id, prompts: 2, toolCalls: 3, subagents: 1}]);
  expectAllRead(claude.served);

  runCli(['uninstall', '--yes']);
  expect(existsSync(runFolder((await claude.ask('unrecorded')).id))).toBe(false);
});

test('two recorders count each firing once', async () => {
  const claude = await startClaude(SCRIPTS);
  writeSettings(
    spiesOn(['SessionStart', 'UserPromptSubmit', 'PreToolUse', 'PostToolBatch', 'SubagentStop', 'Stop', 'SessionEnd']),
  );
  install();
  install('--scope', 'local', '--runs-dir', inHome('data', 'observer-tui', 'runs'));
  await claude.ask('[play main]');
  expect(runJson('sessions')).toMatchObject([{prompts: 1, toolCalls: 3, subagents: 1}]);
  await expectHookCounts('observed', 'inferred');
});

test('a hook counts for the sessions that had it, whatever the settings say today', async () => {
  const claude = await startClaude(SCRIPTS);
  await claude.ask('[play main]');
  install();
  const touched = (file: string): void => utimesSync(file, new Date(), new Date());
  touched(writeSettings([['PreToolUse', 'Bash', spy('removed')]]));
  await claude.ask('[play main]');
  await expectHookCounts('inferred');
  touched(writeSettings([['PreToolUse', 'Bash', spy('added')]], inProject('.claude', 'settings.json')));
  expect(hookRunsCounted(['observed', 'inferred'])).toEqual({removed: 2});
});
