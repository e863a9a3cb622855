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

export function stringsIn(input: JsonObject, key: string): string[] {
  const value = input[key];
  return Array.isArray(value) ? value.filter((item) => typeof item === 'string') : [];
}

/** An empty object where the field holds none. */
export const objectAt = (input: JsonObject, key: string): JsonObject => (isObject(input[key]) ? input[key] : {});

export const numberAt = (input: JsonObject, key: string): number | undefined =>
  typeof input[key] === 'number' ? input[key] : undefined;
