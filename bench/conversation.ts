import {writeFileSync} from 'node:fs';
import path from 'node:path';
import {type Random} from './random.js';
import {Requests} from './requests.js';
import {Transcript, type Fields, type Sitting} from './transcript.js';
import {Words} from './words.js';

/** A call's name, input and output, and the copy of the output that Claude Code keeps beside it. */
type Call = readonly [name: string, input: Fields, output: string, kept: unknown];

export const HOOKS = {
  SessionStart: 'node .claude/hooks/context.mjs',
  UserPromptSubmit: 'python3 .claude/hooks/router.py',
  PreToolUse: 'node .claude/hooks/guard.mjs',
  PostToolUse: 'bash .claude/hooks/format.sh',
  Stop: 'node .claude/hooks/check.mjs',
} as const;

const OPENERS = ['Fix', 'Add', 'Why does', 'Refactor', 'No, undo that and', 'Plan the migration of'];
const SKILLS = ['planning', 'review', 'release'];

const bash = (words: Words): Call => {
  const stdout = words.prose(50);
  return [
    'Bash',
    {command: `npm test -- ${words.file()}`, description: words.prose(4)},
    stdout,
    {stdout, stderr: '', interrupted: false},
  ];
};
const read = (words: Words): Call => {
  const [filePath, content] = [words.file(), words.code(22)];
  return ['Read', {file_path: filePath}, content, {type: 'text', file: {filePath, content}}];
};
const edit = (words: Words): Call => {
  const input = {file_path: words.file(), old_string: words.code(2), new_string: words.code(4)};
  return ['Edit', input, `The file ${input.file_path} has been updated.`, {...input, originalFile: words.code(70)}];
};
const grep = (words: Words): Call => {
  const filenames = Array.from({length: 8}, () => words.file());
  return ['Grep', {pattern: words.word()}, filenames.join('\n'), {mode: 'files_with_matches', filenames}];
};
const mcp = (words: Words): Call => {
  const text = words.prose(120);
  return ['mcp__tracker__search', {query: words.prose(3)}, text, [{type: 'text', text}]];
};
const CALLS = [bash, bash, bash, bash, read, read, read, edit, edit, edit, grep, mcp];

/** Writes synthetic turns with a mix of records like that of real sessions. */
export class Conversation {
  readonly #random: Random;
  readonly #words: Words;
  readonly #requests: Requests | undefined;

  constructor(random: Random, logsRequests = false) {
    this.#random = random;
    this.#words = new Words(random);
    this.#requests = logsRequests ? new Requests(random, this.#words) : undefined;
  }

  open(sitting: Sitting): Transcript {
    const log = new Transcript(this.#random, sitting);
    this.#hook(log, 'SessionStart', 'startup');
    log.add('attachment', {
      attachment: {type: 'skill_listing', content: SKILLS.map((name) => `- ${name}: a skill`).join('\n')},
    });
    this.#requests?.open(log);
    return log;
  }

  /** `agents` holds the number of calls that each of the turn's subagents makes. */
  turn(log: Transcript, calls: number, agents: readonly number[] = []): void {
    log.user(`${this.#random.pick(OPENERS)} ${this.#words.prose(18)}`, {}, 60_000);
    this.#hook(log, 'UserPromptSubmit');
    if (calls > 1 && this.#random.chance(0.15))
      this.#call(log, ['Skill', {skill: this.#random.pick(SKILLS)}, 'Launching skill', {success: true}]);
    for (const count of agents) this.#delegate(log, count);
    this.#work(log, calls);
    this.#hook(log, 'Stop');
  }

  #work(log: Transcript, calls: number): void {
    for (let left = calls; left > 0; left--) this.#call(log, this.#random.pick(CALLS)(this.#words));
    this.#requests?.request(log);
    log.assistant([{type: 'text', text: this.#words.prose(70)}]);
  }

  #call(log: Transcript, [name, input, output, kept]: Call, during?: (id: string) => void): void {
    const random = this.#random;
    const id = `toolu_${random.hex(24)}`;
    const blocks: Fields[] = [];
    if (random.chance(0.35))
      blocks.push({type: 'thinking', thinking: this.#words.prose(25), signature: random.hex(random.around(1200))});
    if (random.chance(0.35)) blocks.push({type: 'text', text: this.#words.prose(12)});
    this.#requests?.request(log);
    log.assistant([...blocks, {type: 'tool_use', id, name, input}]);
    if (name === 'Bash') this.#hook(log, 'PreToolUse', name, id);
    during?.(id);
    const isError = name === 'Bash' && random.chance(0.08);
    log.user([{type: 'tool_result', tool_use_id: id, content: output, is_error: isError}], {toolUseResult: kept});
    if (name === 'Edit') this.#hook(log, 'PostToolUse', name, id);
  }

  #delegate(log: Transcript, calls: number): void {
    const agentId = `a${this.#random.hex(16)}`;
    const input = {
      subagent_type: this.#random.pick(['Explore', 'reviewer']),
      description: this.#words.prose(4),
      prompt: this.#words.prose(80),
    };
    this.#call(log, ['Agent', input, this.#words.prose(100), {status: 'completed', agentId}], (toolUseId) => {
      const own = new Transcript(this.#random, log.sitting, agentId);
      this.#requests?.open(own);
      own.user(input.prompt);
      this.#work(own, calls);
      own.flush();
      const meta = path.join(log.sitting.folder, log.sitting.id, 'subagents', `agent-${agentId}.meta.json`);
      writeFileSync(meta, JSON.stringify({agentType: input.subagent_type, description: input.description, toolUseId}));
    });
  }

  #hook(log: Transcript, hookEvent: keyof typeof HOOKS, value?: string, toolUseID = this.#random.uuid()): void {
    const firing = {hookEvent, hookName: value ? `${hookEvent}:${value}` : hookEvent, command: HOOKS[hookEvent]};
    log.add('progress', {data: {type: 'hook_progress', ...firing}, toolUseID, parentToolUseID: toolUseID});
    const outcome = this.#random.chance(0.02)
      ? {type: 'hook_non_blocking_error', exitCode: 1, stderr: this.#words.prose(10)}
      : {type: 'hook_success', exitCode: 0, content: '', stdout: '{}', stderr: ''};
    log.add('attachment', {attachment: {...outcome, ...firing, toolUseID, durationMs: this.#random.around(60)}});
  }
}
