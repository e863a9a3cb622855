import {expect, test} from 'vitest';
import {writeSettings} from '../hooks/support.js';
import {runJson} from '../support/world.js';
import {agent, bash, FILL_CONTEXT, REFUSAL, tool} from './support/claude-model.js';
import {startClaude} from './support/claude.js';
import {
  expectAllRead,
  expectHookCounts,
  hasFired,
  hookRunsMade,
  install,
  spiesOn,
  spy,
  type Shown,
} from './support/truth.js';

const EVIDENCE = ['transcripts', 'the recorder', 'a debug log'];
const TURN_EVENTS = [
  'SessionStart',
  'SessionEnd',
  'UserPromptSubmit',
  'PreToolUse',
  'PostToolUse',
  'PostToolBatch',
  'Stop',
];

/** Turns the evidence on, and gives the flags that it needs. */
function gather(evidence: string): string[] {
  if (evidence === 'the recorder') install();
  return evidence === 'a debug log' ? ['--debug'] : [];
}

// The client kills the other hooks of a firing that ends the run, so the spies get time to note their runs first.
const when = (word: string, action: string): string => `case "$input" in *${word}*) sleep 0.3; ${action};; esac`;
const printsWhen = (word: string, answer: object): string => when(word, `echo '${JSON.stringify(answer)}'`);

test.each(EVIDENCE)('JSON answers, a blocked prompt and an API error are counted from %s', async (evidence) => {
  const denial = {hookEventName: 'PreToolUse', permissionDecision: 'deny', permissionDecisionReason: 'No'};
  const context = {hookEventName: 'PostToolUse', additionalContext: 'Mind the tests.'};
  writeSettings([
    ...spiesOn([...TURN_EVENTS, 'StopFailure']),
    ['UserPromptSubmit', '', spy('censor', when('secret', 'echo no >&2; exit 2'))],
    ['PreToolUse', 'Bash', spy('deny', printsWhen('forbidden', {hookSpecificOutput: denial}))],
    [
      'PostToolUse',
      'Bash',
      spy('advise', printsWhen('advice', {hookSpecificOutput: context, systemMessage: 'Advised'})),
    ],
    ['PostToolUse', 'Bash', spy('halt', printsWhen('enough', {continue: false, stopReason: 'Enough'}))],
  ]);
  const flags = gather(evidence);
  const claude = await startClaude({
    main: [bash('echo forbidden'), bash('echo advice'), bash('echo enough')],
    refused: [bash('echo first'), REFUSAL],
  });
  const {id} = await claude.ask('[play main]', ...flags);
  await claude.ask('a secret', '--resume', id, ...flags);
  await expect(claude.ask('[play refused]', '--resume', id, ...flags)).rejects.toThrow('Refused');
  await expectHookCounts('observed', 'inferred');
  const blocks = runJson<Array<{blocks: number}>>('hooks').reduce((sum, row) => sum + row.blocks, 0);
  expect(blocks).toBe(3);
  expectAllRead(claude.served);
});

test.each(EVIDENCE)('an automatic compaction is counted from %s', async (evidence) => {
  writeSettings(spiesOn([...TURN_EVENTS, 'PreCompact', 'PostCompact', 'SubagentStart', 'SubagentStop']));
  const flags = gather(evidence);
  const claude = await startClaude({main: [bash('echo one'), bash('echo two'), FILL_CONTEXT]});
  const {id} = await claude.ask('[play main]', ...flags);
  expect(runJson<Shown>('show', id).timeline.filter(({kind}) => kind === 'compaction')).toHaveLength(1);
  await expectHookCounts('observed', 'inferred');
  expectAllRead(claude.served);
});

test('deferred tools, tasks, plan mode and a teammate leave no unknown record', async () => {
  const claude = await startClaude(
    {
      main: [
        tool('ToolSearch', {query: 'select:TaskCreate,TaskUpdate,SendMessage,EnterPlanMode'}),
        tool('TaskCreate', {subject: 'Build the pages', description: 'All of them'}),
        tool('TaskUpdate', {taskId: '1', status: 'completed'}),
        agent('mate', {name: 'mate', team_name: 'site', run_in_background: undefined}),
      ],
      mate: [tool('SendMessage', {to: 'team-lead', summary: 'Built', message: 'The pages are built.'})],
      plan: [tool('EnterPlanMode', {}), 'Planned.'],
    },
    {CLAUDE_CODE_ENABLE_TASKS: '1', CLAUDE_CODE_ENABLE_TODO_TOOLS: '1', CLAUDE_CODE_EXPERIMENTAL_AGENT_TEAMS: '1'},
  );
  await claude.stream('[play main]');
  await claude.ask('[play plan]');
  expect(runJson('sessions')).toMatchObject([{prompts: 1}, {prompts: 1, subagents: 1}]);
  expectAllRead(claude.served);
});

test.each(EVIDENCE.slice(1))('/resume, /model and a queued prompt are counted from %s', async (evidence) => {
  const claude = await startClaude({slow: [bash('sleep 3'), 'Rested.']});
  writeSettings(
    [
      ...spiesOn(TURN_EVENTS),
      ['PostModelSwitch', '.*sonnet.*', spy('sonnet')],
      ['PostModelSwitch', '.*haiku.*', spy('haiku')],
    ],
    undefined,
    {permissions: {allow: ['Bash(sleep *)']}},
  );
  const flags = gather(evidence);
  const {id} = await claude.ask('earlier', ...flags);
  const client = await claude.open(...flags);
  await client.say('/model sonnet');
  await hasFired('sonnet', 1);
  await client.say(`/resume ${id}`);
  await hasFired('SessionStart', 3);
  await client.say('[play slow]');
  await hasFired('PreToolUse', 1);
  await client.say('queued meanwhile');
  await client.sees('Rested.');
  await client.say('/exit');
  await client.sees('EXITED');
  expect(hookRunsMade()).toMatchObject({UserPromptSubmit: 3, SessionEnd: 3});
  await expectHookCounts('observed', 'inferred');
  expectAllRead(claude.served);
});
