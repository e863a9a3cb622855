import {type Random} from './random.js';
import {type Fields, type Transcript} from './transcript.js';
import {type Words} from './words.js';

const TOOLS = 14;

/** The records that recent Claude Code versions keep of each request. They are most of a short transcript's bytes. */
export class Requests {
  readonly #random: Random;
  readonly #words: Words;
  readonly #shape: Fields;
  readonly #shapeHash: string;

  constructor(random: Random, words: Words) {
    [this.#random, this.#words, this.#shapeHash] = [random, words, random.hex(64)];
    const tools = Array.from({length: TOOLS}, (_, index) => ({
      name: `Tool${index}`,
      description: words.prose(300),
      input_schema: {type: 'object', properties: {value: {type: 'string', description: words.prose(60)}}},
    }));
    this.#shape = {system: [{type: 'text', text: words.prose(900)}], tools};
  }

  open(log: Transcript): void {
    log.addBare('api-request-shape', {shapeHash: this.#shapeHash, shape: this.#shape});
    log.add('attachment', {attachment: {type: 'prompt_snapshot', ...this.#shape}});
  }

  request(log: Transcript): void {
    const random = this.#random;
    const hash = random.hex(64);
    if (random.chance(0.3))
      log.addBare('api-request-blob', {hash, message: {role: 'user', content: this.#words.prose(500)}});
    log.addBare('api-request', {
      id: random.uuid(),
      querySource: 'repl_main_thread',
      shapeHash: this.#shapeHash,
      params: {model: 'claude-sonnet-4-5', betas: Array.from({length: 9}, () => random.hex(28)), max_tokens: 64_000},
      base: random.uuid(),
      keep: random.below(100),
      tail: [hash, random.uuid()],
      requestDigest: random.hex(64),
    });
  }
}
