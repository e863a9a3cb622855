import {once} from 'node:events';
import {isObject} from '../base/files/json.js';
import {errorCode} from '../base/input-error.js';
import {safeLine, safeText} from '../base/text/terminal-text.js';

const CHUNK_CHARACTERS = 64 * 1024;

let warnings: Promise<unknown> | undefined;

export function warn(message: string): void {
  warnings = new Promise((resolve) => process.stderr.write(`observer-tui: ${safeLine(message)}\n`, resolve));
}

export async function exitOnceWritten(): Promise<never> {
  await warnings;
  process.exit();
}

/** Writes to stdout as fast as it is read. A reader that leaves early ends the program quietly. */
export async function print(pieces: Iterable<string>): Promise<void> {
  process.stdout.on('error', (error) => {
    if (errorCode(error) !== 'EPIPE') warn(`cannot write the output: ${error.message}`);
    process.exit(errorCode(error) === 'EPIPE' ? process.exitCode : 1);
  });
  let pending = '';
  for (const piece of pieces) {
    pending += piece;
    if (pending.length < CHUNK_CHARACTERS) continue;
    if (!process.stdout.write(pending)) await once(process.stdout, 'drain');
    pending = '';
  }
  await new Promise((resolve) => process.stdout.write(pending, resolve));
}

export function* asLines(lines: Iterable<string>): Generator<string> {
  for (const line of lines) yield `${safeText(line).trimEnd()}\n`;
}

// JSON leaves DEL and the C1 controls raw, and some terminals obey them.
const compact = (value: unknown): string =>
  (JSON.stringify(value) ?? 'null').replace(/[\u007F-\u009F]/g, (found) => `\\u00${found.charCodeAt(0).toString(16)}`);

/** JSON with each item of the outer lists on a line of its own, so that no one string has to hold it all. */
export function* asJson(value: unknown, depth = 0): Generator<string> {
  if (Array.isArray(value) && value.length > 0) {
    for (const [index, item] of value.entries()) yield `${index === 0 ? '[' : ','}\n${compact(item)}`;
    yield '\n]';
  } else if (depth === 0 && isObject(value)) {
    yield '{';
    const fields = Object.entries(value).filter(([, field]) => field !== undefined);
    for (const [index, [key, field]] of fields.entries()) {
      yield `${index === 0 ? '' : ',\n'}${compact(key)}:`;
      yield* asJson(field, 1);
    }
    yield '}';
  } else {
    yield compact(value);
  }
  if (depth === 0) yield '\n';
}
