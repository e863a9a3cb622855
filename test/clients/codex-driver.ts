import {execFileSync} from 'node:child_process';
import {appendFileSync, mkdirSync, readFileSync} from 'node:fs';
import {hashOf, stateKeyOf} from '../../source/formats/codex/trust.js';
import {type Fields} from '../support/records.js';
import {inHome, inProject, writeLines} from '../support/world.js';
import {clientFile, runClient, scratchEnvironment, scriptNamedIn, serveEvents, type Tokens} from './support/sandbox.js';

export type Codex = {readonly served: Tokens; readonly exec: (...args: string[]) => Promise<string>};

type Request = {input: Array<{role?: string; type?: string; content?: unknown}>};
type HooksFile = {hooks: Record<string, Array<{matcher?: string; hooks: Fields[]}>>};

const USAGE = {
  input_tokens: 900,
  input_tokens_details: {cached_tokens: 500, cache_write_tokens: 150},
  output_tokens: 40,
  output_tokens_details: {reasoning_tokens: 10},
  total_tokens: 940,
};
const EACH: Tokens = {input: 250, output: 40, cacheRead: 500, cacheWrite: 150};

export const say = (text: string): Fields => ({
  type: 'message',
  role: 'assistant',
  phase: 'final_answer',
  content: [{type: 'output_text', text}],
});

export const script = (tool: string, input: unknown): Fields => ({
  type: 'custom_tool_call',
  name: 'exec',
  input: `text(await tools.${tool}(${JSON.stringify(input)}))`,
});

export const shell = (cmd: string): Fields => script('exec_command', {cmd});

const collaborate = (name: string, input: Fields): Fields => ({
  type: 'function_call',
  namespace: 'collaboration',
  name,
  arguments: JSON.stringify(input),
});

/** Starts a subagent that follows the script of that name, and waits for it. */
export const delegate = (name: string, history: 'all' | 'none'): Fields[] => [
  collaborate('spawn_agent', {task_name: name, message: `[play ${name}]`, fork_turns: history}),
  collaborate('wait_agent', {timeout_ms: 20_000}),
];

export const codexFile = (name: string): string => inHome('.codex', name);

/** Does what a user does in `/hooks`, for the handlers that pass. Codex itself then decides whether they run. */
export function trustHooks(passes: (handler: Fields) => boolean = () => true): void {
  const file = codexFile('hooks.json');
  for (const [event, groups] of Object.entries((JSON.parse(readFileSync(file, 'utf8')) as HooksFile).hooks)) {
    for (const [index, {matcher, hooks}] of groups.entries()) {
      for (const [position, handler] of hooks.entries()) {
        const declared = {event, matcher, handler, position: `${index}:${position}`};
        const state = `[hooks.state.${JSON.stringify(stateKeyOf(file, declared))}]\ntrusted_hash = "${hashOf(declared)}"\n`;
        if (passes(handler)) appendFileSync(codexFile('config.toml'), state);
      }
    }
  }
}

/** The real Codex, in the scratch home, with a made-up key. A prompt with `[play NAME]` gets that script's steps. */
export async function startCodex(scripts: Readonly<Record<string, readonly Fields[]>>): Promise<Codex> {
  const machine = process.arch === 'arm64' ? 'aarch64' : 'x86_64';
  const binary = clientFile(
    '@openai',
    `codex-linux-${process.arch}`,
    'vendor',
    `${machine}-unknown-linux-musl`,
    'bin',
    'codex',
  );
  const served = {input: 0, output: 0, cacheRead: 0, cacheWrite: 0};
  const steps = new Map<string, number>();
  let requests = 0;
  const url = await serveEvents<Request>('/v1/responses', ({input}) => {
    const said = input.filter(({role, type}) => role === 'user' || type === 'agent_message');
    const name = scriptNamedIn(JSON.stringify(said)) ?? '';
    const step = steps.get(name) ?? 0;
    steps.set(name, step + 1);
    const id = ++requests;
    const next = scripts[name]?.[step] ?? say('Done.');
    const item = {...next, id: `item_${id}`, call_id: next['type'] === 'message' ? undefined : `call_${id}`};
    for (const key of Object.keys(EACH) as Array<keyof Tokens>) served[key] += EACH[key];
    return [
      {type: 'response.created', response: {id: `resp_${id}`}},
      {type: 'response.output_item.done', item},
      {type: 'response.completed', response: {id: `resp_${id}`, usage: USAGE}},
    ];
  });
  mkdirSync(inProject(), {recursive: true});
  execFileSync('git', ['init', '--quiet', inProject()]);
  writeLines(codexFile('config.toml'), [
    'model_provider = "scripted"',
    'approval_policy = "never"',
    'sandbox_mode = "workspace-write"',
    // Otherwise commands could write to /tmp, outside the scratch home.
    'sandbox_workspace_write = {exclude_slash_tmp = true, exclude_tmpdir_env_var = true}',
    'check_for_update_on_startup = false',
    'analytics = {enabled = false}',
    'features = {plugins = false, apps = false, daemon_auto_start = false}',
    `model_providers.scripted = {name = "scripted", env_key = "SCRIPTED_KEY", wire_api = "responses", base_url = "${url}/v1"}`,
  ]);
  const env = {...scratchEnvironment(), SCRIPTED_KEY: 'scripted'};
  return {served, exec: (...args) => runClient(binary, ['exec', ...args], env)};
}
