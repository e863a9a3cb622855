import {expect, test} from 'vitest';
import {writeSettings} from '../hooks/support.js';
import {CLI, runJson} from '../support/world.js';
import {bash} from './support/claude-model.js';
import {startClaude} from './support/claude.js';
import {scratchEnvironment} from './support/sandbox.js';
import {openTerminal} from './support/terminal.js';
import {expectAllRead, expectHookCounts, hasFired, install, soon, spiesOn} from './support/truth.js';

const EVENTS = [
  'PermissionRequest',
  'SessionStart',
  'SessionEnd',
  'UserPromptSubmit',
  'PreToolUse',
  'PostToolUse',
  'PostToolBatch',
  'Interrupt',
  'Stop',
];

const becomes = (state: string): Promise<void> => soon(() => expect(runJson('sessions')[0]).toMatchObject({state}));

test.each(['transcripts', 'the recorder', 'a debug log'])(
  'a permission, an interrupt, /clear and /branch are counted from %s',
  async (evidence) => {
    const claude = await startClaude({
      ask: [bash('touch made.txt'), 'It is made.'],
      slow: [bash('sleep 60')],
      fresh: ['A fresh start.'],
      branch: ['On the branch.'],
    });
    writeSettings(spiesOn(EVENTS), undefined, {permissions: {allow: ['Bash(sleep *)']}});
    if (evidence === 'the recorder') install();
    const client = await claude.open(...(evidence === 'a debug log' ? ['--debug'] : []));

    await client.say('[play ask] make it');
    await client.sees('Do you want to proceed');
    await becomes('waiting');
    if (evidence === 'transcripts') await openTerminal([process.execPath, CLI], scratchEnvironment()).sees('needs you');
    client.press('Enter');
    await client.sees('It is made.');
    await becomes('idle');

    await client.say('[play slow] wait');
    await hasFired('PreToolUse', 2);
    await becomes('working');
    client.press('Escape');
    await client.sees('Interrupted');

    await client.say('/clear');
    await hasFired('SessionStart', 2);
    await client.say('[play fresh]');
    await hasFired('Stop', 2);
    await becomes('idle');
    await client.say('/branch');
    await hasFired('SessionStart', 3);
    await client.say('[play branch]');
    await hasFired('Stop', 3);
    await becomes('idle');
    await client.say('/exit');
    await client.sees('EXITED');

    const sessions = runJson('sessions');
    expect(sessions).toMatchObject([
      {prompts: 2, forkOf: sessions[1]!['id']},
      {prompts: 1},
      {prompts: 2, toolCalls: 2},
    ]);
    await (evidence === 'a debug log' ? expectHookCounts('observed') : expectHookCounts('observed', 'inferred'));
    expectAllRead(claude.served);
  },
);
