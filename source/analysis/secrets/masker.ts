import {asString, isObject} from '../../base/files/json.js';
import {kindOfName} from '../../base/secrets/names.js';
import {MASK, withoutSecrets, type Finder} from '../../base/secrets/spans.js';
import {isLiteral, looksRandom} from '../../base/secrets/values.js';
import {loadPreset} from './preset.js';

const SHORT_TEXT = 300;
const MOST_REMEMBERED = 20_000;
/** How many of the secrets found are also looked for where nothing names them. */
const MOST_SOUGHT = 100;
const SHORTEST_SOUGHT = 8;

let preset: Promise<Finder> | undefined;

const isSecretField = (name: string, value: string): boolean =>
  value !== '' && isLiteral(value) && (kindOfName(name) !== undefined || /^(?:set-)?cookie$/i.test(name));

/** Masks recognisable secrets, and keeps count over all that it is given. */
export class SecretMasker {
  readonly #seen = new Set<string>();
  /** Short texts with no secret. Most strings in a session are field names, paths and ids that come again. */
  readonly #clean = new Set<string>();
  readonly #sought: string[] = [];
  #places = 0;

  /** How many different secrets were masked. */
  get secrets(): number {
    return this.#seen.size;
  }

  get places(): number {
    return this.#places;
  }

  async text(text: string): Promise<string> {
    return this.#withoutRepeats(await this.#withoutRecognised(text));
  }

  #withoutRepeats(text: string): string {
    return this.#sought.reduce((rest, secret) => rest.replaceAll(secret, () => this.#hide(secret)), text);
  }

  async #withoutRecognised(text: string): Promise<string> {
    if (text.length <= SHORT_TEXT && this.#clean.has(text)) return text;
    const masked = withoutSecrets(text, (secret) => this.#hide(secret), await (preset ??= loadPreset()));
    if (masked !== text) return masked;
    if (this.#clean.size >= MOST_REMEMBERED) this.#clean.clear();
    if (text.length <= SHORT_TEXT) this.#clean.add(text);
    return text;
  }

  /** A copy of a JSON value with every string masked, keys included. */
  async json<Value>(value: Value): Promise<Value> {
    const known = this.#sought.length;
    const masked = await this.#field('', value);
    // A secret may stand bare before the place that names it.
    return (this.#sought.length > known ? await this.#field('', masked) : masked) as Value;
  }

  async #field(name: string, value: unknown): Promise<unknown> {
    if (typeof value === 'string') return isSecretField(name, value) ? this.#hide(value) : this.text(value);
    if (Array.isArray(value)) {
      const items: unknown[] = [];
      for (const [index, item] of value.entries()) {
        const before: unknown = value[index - 1];
        const isAfterFlag = typeof before === 'string' && /^--[\w-]+$/.test(before) && !String(item).startsWith('-');
        items.push(await this.#field(isAfterFlag ? before : name, item));
      }
      return items;
    }
    if (!isObject(value)) return value;
    const fields: Array<[string, unknown]> = [];
    const label = asString(value['name'] ?? value['Name'] ?? value['key'] ?? value['Key']);
    for (const [key, field] of Object.entries(value))
      fields.push([await this.text(key), await this.#field(/^value$/i.test(key) ? (label ?? name) : key, field)]);
    return Object.fromEntries(fields);
  }

  #hide(secret: string): string {
    const isDistinct = secret.length >= SHORTEST_SOUGHT && looksRandom(secret);
    if (isDistinct && !this.#seen.has(secret) && this.#sought.length < MOST_SOUGHT) this.#sought.push(secret);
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
