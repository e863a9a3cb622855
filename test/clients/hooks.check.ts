import {expect, test} from 'vitest';
import {backdated, hooksOf, writeSettings} from '../hooks/support.js';
import {inHome, inProject, runJson, writeLines} from '../support/world.js';
import {agent, bash, tool} from './support/claude-model.js';
import {startClaude, type Claude} from './support/claude.js';
import {
  expectAllRead,
  expectHookCounts,
  findingCodes,
  hookRunsCounted,
  hookRunsMade,
  install,
  spiesOn,
  spy,
  writeSpy,
} from './support/truth.js';

const SHOWN_IN_TRANSCRIPTS =
  `SessionStart SessionEnd UserPromptSubmit UserPromptExpansion PreToolUse PostToolUse PostToolUseFailure PostToolBatch
   SubagentStart SubagentStop PreCompact PostCompact Stop`.split(/\s+/);
const SHOWN_ELSEWHERE = ['InstructionsLoaded', 'PermissionRequest', 'CwdChanged'];

function writeDefinition(file: string, name: string, hooks: object): void {
  const frontmatter = [`name: ${name}`, `description: The ${name}`, `hooks: ${JSON.stringify(hooks)}`];
  backdated(writeLines(inProject('.claude', file), ['---', ...frontmatter, '---', 'Do the work.']));
}

/** Five processes of the client, under some thirty hooks that mostly say nothing. */
async function runHarness(events: readonly string[], ...flags: string[]): Promise<Claude> {
  const file = writeLines(inProject('a.ts'), ['alpha']);
  writeLines(inProject('CLAUDE.md'), ['Be brief.']);
  writeSettings([
    ...spiesOn(events),
    ['SessionStart', 'fork', spy('forked')],
    ['SessionStart', 'compact', spy('brief', 'echo Remember the plan.')],
    ['PreToolUse', 'Bash', spy('git', '', {if: 'Bash(git *)'}), spy('status', 'echo {}', {statusMessage: 'Checking'})],
    ['PreToolUse', 'Bash', spy('guard', 'case "$input" in *forbidden*) echo no >&2; exit 2;; esac')],
    ['PostToolUse', 'Edit', spy('lint', 'echo failed >&2; exit 1'), spy('slow', 'sleep 3', {timeout: 1})],
    ['PostToolUse', 'Read', spy('arguments', '', {args: ['two words']}), spy('background', '', {async: true})],
    ['SubagentStop', 'reviewer', spy('reviewed')],
    ['Stop', '', spy('gate', `[ -e '${inHome('gated')}' ] || { touch '${inHome('gated')}'; echo more >&2; exit 2; }`)],
  ]);
  writeDefinition(
    'skills/deploy/SKILL.md',
    'deploy',
    hooksOf([['PreToolUse', 'Bash', spy('skill'), spy('once', '', {once: true})]]),
  );
  writeDefinition('agents/reviewer.md', 'reviewer', hooksOf([['PostToolUse', 'Bash', spy('agent')]]));
  const claude = await startClaude({
    main: [
      [bash('git --version'), tool('Read', {file_path: file}), tool('Read', {file_path: file, offset: 1})],
      tool('Edit', {file_path: file, old_string: 'alpha', new_string: 'beta'}),
      tool('Edit', {file_path: file, old_string: 'missing', new_string: 'beta'}),
      bash('ls /nowhere'),
      bash('echo forbidden'),
      tool('WebFetch', {url: 'http://127.0.0.1:1/', prompt: 'Read it'}),
      [agent('inner', {subagent_type: 'reviewer'}), agent('inner')],
      tool('Skill', {skill: 'deploy'}),
      bash('cd hooks'),
      bash('echo last'),
    ],
    inner: [bash('echo inside')],
    again: [bash('echo again')],
  });
  const {id} = await claude.ask('[play main]', ...flags);
  await claude.ask('[play again]', '--resume', id, '--fork-session', ...flags);
  await claude.ask('[play again]', '--resume', id, ...flags);
  await claude.ask('/compact', '--resume', id, ...flags);
  await claude.ask('/deploy [play again]', '--resume', id, ...flags);
  return claude;
}

test('from transcripts alone, seen and inferred runs add up to what ran', async () => {
  const claude = await runHarness(SHOWN_IN_TRANSCRIPTS);
  expect(hookRunsMade()).toMatchObject({SessionStart: 6, skill: 3, once: 2});
  await expectHookCounts('observed', 'inferred');
  expectAllRead(claude.served);
});

test('with the recorder, so do the runs on events that transcripts do not show', async () => {
  install();
  const claude = await runHarness([...SHOWN_IN_TRANSCRIPTS, ...SHOWN_ELSEWHERE]);
  await expectHookCounts('observed', 'inferred');
  expectAllRead(claude.served);
  expect(findingCodes().filter((code) => !code.startsWith('hook-'))).toEqual([]);
});

test('with a debug log, every run is seen and none is inferred', async () => {
  const claude = await runHarness([...SHOWN_IN_TRANSCRIPTS, ...SHOWN_ELSEWHERE], '--debug');
  await expectHookCounts('observed');
  expect(hookRunsCounted(['inferred'])).toEqual({});
  expect(runJson('hooks', '--sort', 'p95')[0]).toMatchObject({script: 'hooks/slow.sh', timeouts: 1});
  expectAllRead(claude.served);
});

test('`if` rules hold for the calls for which the client runs the hook', async () => {
  const rules = [
    'Bash(git *)',
    'Bash(git status)',
    'Bash(echo:*)',
    'Write(src/**)',
    'Write(*.ts)',
    'Write(/src/*.ts)',
    'Edit(*.ts)',
  ];
  const commands = [
    'A=1 timeout 5 git status 2>&1 | cat',
    'echo $(date)',
    'echo "$(git status)"',
    "echo '$(git status)'",
    `echo ${'x'.repeat(3000)}; git status`,
    "cat <<'END'\ngit status\nEND",
    'for name in a b; do ls $name; done',
    "bash -c 'git status'",
  ];
  const writes = ['src/a.ts', 'lib/src/b.ts', 'src/deep/c.md'].map((file) =>
    tool('Write', {file_path: inProject(file), content: 'x'}),
  );
  writeSettings([['PreToolUse', '', ...rules.map((rule, index) => spy(`rule${index}`, '', {if: rule}))]]);
  await (await startClaude({main: [...commands.map(bash), ...writes]})).ask('[play main]');
  expect(Object.keys(hookRunsMade())).toHaveLength(rules.length - 1);
  await expectHookCounts('inferred');
});

test.each([[[]], [['--debug']]])('two plugins with one command stay apart, with flags %j', async (flags) => {
  const plugins = ['alpha', 'beta'].map((name) => {
    const inPlugin = (...parts: string[]): string => inHome('market', name, ...parts);
    const command = 'sh ${CLAUDE_PLUGIN_ROOT}/hooks/run.sh';
    const events = name === 'alpha' ? ['SessionStart', 'PreToolUse', 'Stop'] : ['SessionStart', 'Stop'];
    writeLines(inPlugin('.claude-plugin', 'plugin.json'), [{name, version: '1.0.0'}]);
    writeLines(inPlugin('hooks', 'hooks.json'), [{hooks: hooksOf(events.map((event) => [event, '', command]))}]);
    writeLines(inPlugin('skills', 'ship', 'SKILL.md'), ['---', 'description: Ships', '---', 'Ship it.']);
    writeSpy(inPlugin('hooks', 'run.sh'), name, `echo ${name}`);
    return {name, source: `./${name}`};
  });
  writeLines(inHome('market', '.claude-plugin', 'marketplace.json'), [{name: 'local', owner: {name: 'test'}, plugins}]);
  const claude = await startClaude({main: [tool('Skill', {skill: 'beta:ship'}), bash('echo hi')]});
  await claude.run('plugin', 'marketplace', 'add', inHome('market'));
  for (const {name} of plugins) await claude.run('plugin', 'install', `${name}@local`);
  await claude.ask('[play main]', ...flags);
  expect(hookRunsMade()).toEqual({alpha: 4, beta: 2});
  await expectHookCounts('observed', 'inferred');
  expectAllRead(claude.served);
});

test('no run is inferred from a settings file that the client refuses', async () => {
  writeSettings([['PreToolUse', 'Bash', spy('guard'), spy('typo', '', {timeout: '5'})]]);
  await (await startClaude({main: [bash('echo hi')]})).ask('[play main]');
  expect([hookRunsMade(), hookRunsCounted(['inferred']), findingCodes()]).toEqual([{}, {}, ['settings-invalid']]);
});
