import {stripVTControlCharacters} from 'node:util';
import {isObject} from '../../base/files/json.js';
import {isSecretField, SECRET_PATTERNS} from './patterns.js';

type Range = readonly [number, number];
type Rule = (typeof import('@secretlint/secretlint-rule-preset-recommend').rules)[number];

const MASK = '[masked]';
const SHORT_TEXT = 300;
const MOST_REMEMBERED = 20_000;
// The first lets a comment in the text switch the others off. The rest hide a whole URL, where we hide its password.
const UNUSED_RULE = /-(?:filter-comments|basicauth|database-connection-string)$/;

let preset: Promise<Rule[]> | undefined;

// The rules are called directly: secretlint's engine takes time quadratic in its calls and in its findings.
async function presetRanges(content: string): Promise<Range[]> {
  preset ??= import('@secretlint/secretlint-rule-preset-recommend').then(({rules}) =>
    rules.filter(({meta}) => !UNUSED_RULE.test(meta.id)),
  );
  const ranges: Range[] = [];
  const context = {createTranslator: () => () => ({}), report: ({range}: {range: Range}) => ranges.push(range)};
  for (const rule of await preset) await rule.create(context as never, {}).file?.({content, ext: ''} as never);
  return ranges;
}

function* patternRanges(text: string): Generator<Range> {
  for (const {pattern, isSecret} of SECRET_PATTERNS) {
    for (const {indices, groups = {}} of text.matchAll(pattern)) {
      const range = indices!.groups?.['secret'] ?? indices![0]!;
      if (!isSecret || isSecret(text.slice(...range), groups)) yield range;
    }
  }
}

async function secretRanges(text: string): Promise<Range[]> {
  const merged: Array<[number, number]> = [];
  for (const [start, end] of [...(await presetRanges(text)), ...patternRanges(text)].sort((a, b) => a[0] - b[0])) {
    const last = merged.at(-1);
    if (last && start <= last[1]) last[1] = Math.max(last[1], end);
    else merged.push([start, end]);
  }
  return merged;
}

/** Masks recognisable secrets, and keeps count over all that it is given. */
export class SecretMasker {
  readonly #seen = new Set<string>();
  /** Short texts with no secret. Most strings in a session are field names, paths and ids that come again. */
  readonly #clean = new Set<string>();
  #places = 0;

  /** How many different secrets were masked. */
  get secrets(): number {
    return this.#seen.size;
  }

  get places(): number {
    return this.#places;
  }

  async text(text: string): Promise<string> {
    if (text.length <= SHORT_TEXT && this.#clean.has(text)) return text;
    // Colours can split a secret, as `grep --color` does, and so can the NULs of a UTF-16 file.
    const plain = stripVTControlCharacters(text).replace(/[^\P{Cc}\t\n\r]/gu, '');
    let masked = '';
    let position = 0;
    for (const [start, end] of await secretRanges(plain)) {
      masked += plain.slice(position, start) + this.#hide(plain.slice(start, end));
      position = end;
    }
    if (position > 0) return masked + plain.slice(position);
    if (this.#clean.size >= MOST_REMEMBERED) this.#clean.clear();
    if (text.length <= SHORT_TEXT) this.#clean.add(text);
    return text;
  }

  /** A copy of a JSON value with every string masked, keys included. */
  async json<Value>(value: Value): Promise<Value> {
    return (await this.#field('', value)) as Value;
  }

  async #field(name: string, value: unknown): Promise<unknown> {
    if (typeof value === 'string') return isSecretField(name, value) ? this.#hide(value) : this.text(value);
    if (Array.isArray(value)) {
      const items: unknown[] = [];
      for (const item of value) items.push(await this.#field(name, item));
      return items;
    }
    if (!isObject(value)) return value;
    const fields: Array<[string, unknown]> = [];
    for (const [key, field] of Object.entries(value))
      fields.push([await this.text(key), await this.#field(key, field)]);
    return Object.fromEntries(fields);
  }

  #hide(secret: string): string {
    this.#seen.add(secret);
    this.#places++;
    return MASK;
  }
}

/** `count` is the number of places that were masked. */
export async function maskSecrets(text: string): Promise<{text: string; count: number}> {
  const masker = new SecretMasker();
  return {text: await masker.text(text), count: masker.places};
}
