import {isObject, type JsonObject} from '../base/files/json.js';

/** The first of these fields that holds a string or a number. Tool input is whatever the model wrote. */
export function optional(input: JsonObject, ...keys: string[]): string | undefined {
  for (const key of keys) {
    const value = input[key];
    if (typeof value === 'number' || (typeof value === 'string' && value)) return String(value);
  }
  return undefined;
}

export const field = (input: JsonObject, ...keys: string[]): string => optional(input, ...keys) ?? '';

export function objectsIn(input: JsonObject, key: string): JsonObject[] {
  const value = input[key];
  return Array.isArray(value) ? value.filter(isObject) : [];
}
