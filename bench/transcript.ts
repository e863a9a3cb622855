import {appendFileSync, mkdirSync} from 'node:fs';
import path from 'node:path';
import {type Random} from './random.js';

export type Fields = Record<string, unknown>;

/** What a session's files have in common. */
export type Sitting = {readonly id: string; readonly cwd: string; readonly folder: string; at: number; bytes: number};

const FLUSH_CHARACTERS = 2 ** 20;

/** Writes one synthetic transcript, with the fields that Claude Code puts on every record. */
export class Transcript {
  readonly #file: string;
  readonly #shared: Fields;
  readonly #random: Random;
  readonly sitting: Sitting;
  #parentUuid: string | null = null;
  #pending = '';

  constructor(random: Random, sitting: Sitting, agentId?: string) {
    const {id, cwd, folder} = sitting;
    this.#random = random;
    this.sitting = sitting;
    this.#file = path.join(folder, agentId ? `${id}/subagents/agent-${agentId}.jsonl` : `${id}.jsonl`);
    this.#shared = {
      isSidechain: Boolean(agentId),
      agentId,
      userType: 'external',
      entrypoint: 'cli',
      cwd,
      sessionId: id,
      version: '2.1.120',
      gitBranch: 'main',
    };
    mkdirSync(path.dirname(this.#file), {recursive: true});
  }

  add(type: string, fields: Fields, afterMs = 20): void {
    const uuid = this.#random.uuid();
    const timestamp = new Date((this.sitting.at += this.#random.around(afterMs))).toISOString();
    this.#write({parentUuid: this.#parentUuid, type, ...fields, uuid, timestamp, ...this.#shared});
    this.#parentUuid = uuid;
  }

  /** A record that is no part of the conversation. */
  addBare(type: string, fields: Fields): void {
    this.#write({type, sessionId: this.sitting.id, timestamp: new Date(this.sitting.at).toISOString(), ...fields});
  }

  #write(record: Fields): void {
    const line = `${JSON.stringify(record)}\n`;
    this.sitting.bytes += Buffer.byteLength(line);
    this.#pending += line;
    if (this.#pending.length > FLUSH_CHARACTERS) this.flush();
  }

  user(content: unknown, fields: Fields = {}, afterMs = 200): void {
    this.add('user', {message: {role: 'user', content}, ...fields}, afterMs);
  }

  /** One response: a record for each block, all with the same id and usage. */
  assistant(blocks: readonly Fields[], model = 'claude-sonnet-4-5'): void {
    const random = this.#random;
    const written = random.around(1500);
    const usage = {
      input_tokens: random.around(3),
      cache_creation_input_tokens: written,
      cache_read_input_tokens: random.around(40_000),
      output_tokens: random.around(250),
      server_tool_use: {web_search_requests: 0, web_fetch_requests: 0},
      service_tier: 'standard',
      cache_creation: {ephemeral_1h_input_tokens: 0, ephemeral_5m_input_tokens: written},
    };
    const [id, requestId] = [`msg_${random.hex(24)}`, `req_${random.hex(24)}`];
    for (const block of blocks) {
      const message = {model, id, type: 'message', role: 'assistant', content: [block], stop_reason: null, usage};
      this.add('assistant', {message, requestId}, 1500);
    }
  }

  flush(): void {
    appendFileSync(this.#file, this.#pending);
    this.#pending = '';
  }
}
