import {execFileSync} from 'node:child_process';
import {inHome, inProject, writeLines} from '../../support/world.js';
import {startModel, type Scripts} from './claude-model.js';
import {clientFile, runClient, scratchEnvironment, type Tokens} from './sandbox.js';
import {openTerminal, type Terminal} from './terminal.js';

const KEY = 'scripted';
const PERMISSIONS = ['--permission-mode', 'default'];
const ALLOWED_TOOLS = ['--allowedTools', 'Bash,Edit,Read,Write,Agent,Skill,mcp__observer'];

export type Claude = {
  readonly served: Tokens;
  /** Any command line, such as `plugin install`. */
  readonly run: (...args: string[]) => Promise<string>;
  /** Answers a prompt headlessly, and gives the session's id and the client's own total. */
  readonly ask: (prompt: string, ...flags: string[]) => Promise<{id: string; costUsd: number}>;
  /** The same, giving the stream that it printed. */
  readonly stream: (prompt: string, ...flags: string[]) => Promise<string>;
  readonly open: (...flags: string[]) => Promise<Terminal>;
};

/** The real Claude Code, in the scratch home, with a made-up key and a scripted model. */
export async function startClaude(scripts: Scripts, variables?: NodeJS.ProcessEnv): Promise<Claude> {
  const binary = clientFile('@anthropic-ai', `claude-code-linux-${process.arch}`, 'claude');
  const {url, served} = await startModel(scripts);
  const env = {
    ...scratchEnvironment(),
    ...variables,
    ANTHROPIC_BASE_URL: url,
    ANTHROPIC_API_KEY: KEY,
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
    DISABLE_AUTOUPDATER: '1',
  };
  // A repository of its own, so that the client looks no higher for settings or for what to trust.
  execFileSync('git', ['init', '--quiet', inProject()], {env});
  writeLines(inHome('.claude', '.claude.json'), [
    {
      hasCompletedOnboarding: true,
      customApiKeyResponses: {approved: [KEY], rejected: []},
      projects: {[inProject()]: {hasTrustDialogAccepted: true}},
    },
  ]);
  const run: Claude['run'] = (...args) => runClient(binary, args, env);
  const print = (prompt: string, format: string, flags: readonly string[]): Promise<string> =>
    run('-p', prompt, '--output-format', format, ...flags, ...PERMISSIONS, ...ALLOWED_TOOLS);
  return {
    served,
    run,
    stream: (prompt, ...flags) => print(prompt, 'stream-json', ['--verbose', ...flags]),
    async ask(prompt, ...flags) {
      const answer = JSON.parse(await print(prompt, 'json', flags)) as {session_id: string; total_cost_usd: number};
      return {id: answer.session_id, costUsd: answer.total_cost_usd};
    },
    async open(...flags) {
      const terminal = openTerminal([binary, ...PERMISSIONS, ...flags], env);
      await terminal.sees('shortcuts');
      return terminal;
    },
  };
}
