import {mkdirSync, writeFileSync} from 'node:fs';
import path from 'node:path';
import {Random} from './random.js';
import {Words} from './words.js';

type Fields = Record<string, unknown>;

const START = Date.UTC(2026, 0, 1);
const SPAN_MS = 180 * 86_400_000;
const PROJECTS = 12;
const MODEL = 'gpt-5.6-sol';

/** One synthetic thread in the paginated dialect, with as many counts per byte as public rollouts have. */
class Rollout {
  readonly lines: string[] = [];
  readonly id: string;
  bytes = 0;
  at: number;
  readonly #random: Random;
  readonly #words: Words;
  #context = 12_000;
  readonly #total = {input_tokens: 0, cached_input_tokens: 0, output_tokens: 0, total_tokens: 0};

  constructor(random: Random, words: Words) {
    [this.#random, this.#words] = [random, words];
    this.at = START + random.below(SPAN_MS);
    this.id = this.#newId();
    const cwd = `/synthetic/project-${random.below(PROJECTS)}`;
    const instructions = {text: words.prose(1800)};
    this.#add('session_meta', {
      id: this.id,
      cwd,
      source: 'cli',
      history_mode: 'paginated',
      base_instructions: instructions,
    });
  }

  turn(): void {
    const text = this.#words.prose(25);
    this.#add('event_msg', {type: 'task_started', turn_id: this.#newId()});
    this.#add('turn_context', {model: MODEL, approval_policy: 'never', notes: this.#words.prose(100)});
    this.#add('response_item', {type: 'message', role: 'user', content: [{type: 'input_text', text}]});
    this.#completed({type: 'UserMessage', content: [{type: 'text', text}]});
    for (let calls = this.#random.around(10); calls > 0; calls--) this.#command();
    const answer = this.#words.prose(80);
    this.#completed({type: 'AgentMessage', content: [{type: 'Text', text: answer}]});
    this.#add('response_item', {type: 'message', role: 'assistant', content: [{type: 'output_text', text: answer}]});
    this.#count();
    this.#add('event_msg', {type: 'task_complete', last_agent_message: answer});
  }

  #command(): void {
    const [id, cmd, output] = [`call_${this.#random.hex(24)}`, `cat ${this.#words.file()}`, this.#words.code(20)];
    const input = `text((await tools.exec_command({cmd: ${JSON.stringify(cmd)}})).output)`;
    this.#add('response_item', {type: 'reasoning', summary: [], encrypted_content: this.#random.hex(100).repeat(12)});
    this.#add('response_item', {type: 'custom_tool_call', call_id: id, name: 'exec', input});
    const ran = {command: ['/bin/bash', '-lc', cmd], aggregated_output: output, exit_code: 0};
    this.#completed({type: 'CommandExecution', id: `exec-${this.#random.uuid()}`, ...ran});
    const blocks = ['Script completed\nWall time 0.1 seconds\nOutput:\n', output];
    const content = blocks.map((text) => ({type: 'input_text', text}));
    this.#add('response_item', {type: 'custom_tool_call_output', call_id: id, output: content});
    this.#count();
  }

  #count(): void {
    const [cached, output] = [this.#context, this.#random.around(200)];
    this.#context = (cached % 200_000) + this.#random.around(900);
    const input = Math.max(cached, this.#context);
    const last = {
      input_tokens: input,
      cached_input_tokens: cached,
      output_tokens: output,
      total_tokens: input + output,
    };
    for (const key of Object.keys(last) as Array<keyof typeof last>) this.#total[key] += last[key];
    const window = {used_percent: 12, window_minutes: 300, resets_at: 1_780_000_000};
    this.#add('event_msg', {
      type: 'token_count',
      info: {total_token_usage: this.#total, last_token_usage: last, model_context_window: 258_400},
      rate_limits: {limit_id: 'codex', primary: window, secondary: window, credits: null, plan_type: 'plus'},
    });
  }

  #completed(item: Fields): void {
    this.#add('event_msg', {type: 'item_completed', thread_id: this.id, item});
  }

  #add(type: string, payload: Fields): void {
    const timestamp = new Date((this.at += this.#random.around(1000))).toISOString();
    const line = `${JSON.stringify({timestamp, ordinal: this.lines.length, type, payload})}\n`;
    this.lines.push(line);
    this.bytes += line.length;
  }

  /** A version 7 UUID of the present time. */
  #newId(): string {
    const time = Math.round(this.at).toString(16).padStart(12, '0');
    return `${time.slice(0, 8)}-${time.slice(8)}-7${this.#random.uuid().slice(15)}`;
  }
}

/** Fills a Codex home with about `bytes` of synthetic rollouts. The same seed gives the same bytes. */
export function generateCodex(codexHome: string, bytes: number, seed: number): void {
  const random = new Random(seed);
  const words = new Words(random);
  for (let written = 0; written < bytes;) {
    const rollout = new Rollout(random, words);
    const began = new Date(rollout.at).toISOString().slice(0, 19);
    const size = Math.min(bytes - written, random.around(350_000));
    do rollout.turn();
    while (rollout.bytes < size);
    const folder = path.join(codexHome, 'sessions', ...began.slice(0, 10).split('-'));
    mkdirSync(folder, {recursive: true});
    writeFileSync(
      path.join(folder, `rollout-${began.replaceAll(':', '-')}-${rollout.id}.jsonl`),
      rollout.lines.join(''),
    );
    written += rollout.bytes;
  }
}
