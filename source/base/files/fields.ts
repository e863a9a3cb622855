import * as z from 'zod/mini';

/** The format is internal and changes: a field of a new type is dropped, and its record is kept. */
export const lenient = <Schema extends z.ZodMiniType>(
  schema: Schema,
): z.ZodMiniCatch<z.ZodMiniOptional<z.ZodMiniNullable<Schema>>> => z.catch(z.nullish(schema), undefined);

export const text = lenient(z.string());
export const number = lenient(z.number());
export const flag = lenient(z.boolean());
export const anything = z.optional(z.unknown());
export const strings = lenient(z.array(z.string()));
export const time = lenient(z.union([z.string(), z.number()]));

/** Whole milliseconds since the epoch, from ISO text (local time when it has no zone), seconds or milliseconds. */
export function toMillis(value: string | number | null | undefined): number | undefined {
  if (value === undefined || value === null) return undefined;
  // Shell loggers quote the output of `date +%s`.
  if (typeof value === 'string' && /^\d{10}/.test(value)) return toMillis(Number(value));
  const millis = typeof value === 'string' ? Date.parse(value) : value < 1e11 ? value * 1000 : value;
  return Math.abs(millis) < 8.64e15 ? Math.round(millis) : undefined;
}
