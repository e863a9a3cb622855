import {readSync} from 'node:fs';
import {type JsonObject} from '../base/files/json.js';
import {payloadOf, type Payload} from '../formats/recording.js';

export type HookEvent = Payload & {
  readonly sessionId?: string;
  /** The payload as it was sent, on one line. Serialising it again would round large numbers. */
  readonly json: string;
};

const BLOCK_BYTES = 64 * 1024;
const RETRY_MS = 2;

/** Reads without `process.stdin`, whose streams take longer to load than the rest of the hook takes to run. */
export function readStdin(): string {
  const blocks: Buffer[] = [];
  for (;;) {
    const block = Buffer.allocUnsafe(BLOCK_BYTES);
    try {
      const count = readSync(0, block);
      if (count === 0) return Buffer.concat(blocks).toString();
      blocks.push(block.subarray(0, count));
    } catch (error) {
      // The pipe may have been handed over in non-blocking mode.
      if ((error as NodeJS.ErrnoException).code !== 'EAGAIN') throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, RETRY_MS);
    }
  }
}

export function parseEvent(input: string): HookEvent {
  const json = input.trim();
  let fields: JsonObject;
  try {
    if (!json.startsWith('{')) throw new SyntaxError('not an object');
    fields = JSON.parse(json) as JsonObject;
  } catch {
    // The parser's own message would quote the input, which may be private.
    throw new Error(`stdin is not a JSON object (${json.length} characters)`);
  }
  const payload = payloadOf(fields);
  // In valid JSON a raw line break can only be white space.
  return {...payload, sessionId: payload.field('session_id'), json: json.replace(/[\r\n]/g, '')};
}
