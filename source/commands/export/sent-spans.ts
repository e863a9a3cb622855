import {appendFileSync, existsSync, mkdirSync, readFileSync} from 'node:fs';
import path from 'node:path';
import {hexId} from '../../analysis/export/span.js';
import {dataFolder} from '../../base/app-folders.js';

/** The ids of the spans that one destination has accepted. Back ends add up a span that comes twice. */
export class SentSpans {
  readonly #file: string;
  readonly #ids: ReadonlySet<string>;

  /** Only a hash of `destination` is stored. */
  constructor(destination: string) {
    this.#file = path.join(dataFolder(), 'sent-spans', `${hexId(destination, 32)}.txt`);
    mkdirSync(path.dirname(this.#file), {recursive: true, mode: 0o700});
    this.#ids = new Set(existsSync(this.#file) ? readFileSync(this.#file, 'latin1').split('\n') : []);
  }

  has(spanId: string): boolean {
    return this.#ids.has(spanId);
  }

  /** Call it after each batch, so that a send that fails can be resumed. */
  add(spanIds: readonly string[]): void {
    const fresh = spanIds.filter((id) => !this.has(id));
    // The line break comes first, so that a torn write costs only its own last id.
    appendFileSync(this.#file, fresh.map((id) => `\n${id}`).join(''), {mode: 0o600});
  }
}
