import {readFileSync, statSync} from 'node:fs';
import {describeError, errorCode, type Problem} from '../input-error.js';
import {MAX_CONFIG_BYTES, MAX_NESTING} from './limits.js';
import {decode} from './lines.js';

export type JsonObject = Readonly<Record<string, unknown>>;

export const isObject = (value: unknown): value is JsonObject =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

export const asList = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

export const asString = (value: unknown): string | undefined => (typeof value === 'string' ? value : undefined);

export function parseObject(text: string): JsonObject | undefined {
  try {
    const value: unknown = JSON.parse(text);
    return isObject(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

export function isJson(text: string): boolean {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}

/** Every string and number inside a value, one to a line. Throws past the nesting limit. */
export function textOf(value: unknown, depth = 0): string {
  if (typeof value === 'string') return value;
  if (typeof value === 'number') return String(value);
  if (typeof value !== 'object' || value === null) return '';
  if (depth > MAX_NESTING) throw new RangeError(`nested more than ${MAX_NESTING} levels deep`);
  let text = '';
  for (const item of Object.values(value)) {
    const part = textOf(item, depth + 1);
    if (part) text = text ? `${text}\n${part}` : part;
  }
  return text;
}

/** A small file's text. A missing file is normal; any other failure is added to `problems`. */
export function readTextFile(file: string, problems: Problem[]): string | undefined {
  try {
    const stats = statSync(file, {throwIfNoEntry: false});
    if (!stats) return undefined;
    if (!stats.isFile()) throw new Error('not a regular file');
    if (stats.size > MAX_CONFIG_BYTES) throw new Error(`larger than the limit of ${MAX_CONFIG_BYTES / 2 ** 20} MB`);
    return decode(readFileSync(file));
  } catch (error) {
    if (errorCode(error) !== 'ENOTDIR') problems.push({file, message: describeError(error)});
    return undefined;
  }
}

export function readJsonFile(file: string, problems: Problem[]): unknown {
  const text = readTextFile(file, problems);
  try {
    return text?.trim() ? JSON.parse(text) : undefined;
  } catch (error) {
    problems.push({file, message: `not valid JSON: ${describeError(error)}`});
    return undefined;
  }
}
