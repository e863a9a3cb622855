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
/** No rule knows such a text by its shape. Under a secret's name it is masked all the same. */
const ID_OR_TIME = /^[\da-f:.TZ-]*$/;

let preset: Promise<Finder> | undefined;

const isSecretName = (name: string): boolean => kindOfName(name) !== undefined || /^(?:set-)?cookie$/i.test(name);

/** Masks recognisable secrets, and keeps count over all that it is given. */
export class SecretMasker {
  readonly #seen = new Set<string>();
  /** Short texts with no secret. Most strings in a session are field names, paths and ids that come again. */
  readonly #clean = new Set<string>();
  readonly #sought: string[] = [];
  readonly #secretNames = new Map<string, boolean>();
  #preset: Finder | undefined;
  #places = 0;

  /** How many different secrets were masked. */
  get secrets(): number {
    return this.#seen.size;
  }

  get places(): number {
    return this.#places;
  }

  async text(text: string): Promise<string> {
    await this.#ready();
    return this.#text(text);
  }

  /** A copy of a JSON value with every string masked, keys included. */
  async json<Value>(value: Value): Promise<Value> {
    await this.#ready();
    const known = this.#sought.length;
    const masked = this.#field('', value);
    // A secret may stand bare before the place that names it.
    return (this.#sought.length > known ? this.#field('', masked) : masked) as Value;
  }

  async #ready(): Promise<void> {
    this.#preset ??= await (preset ??= loadPreset());
  }

  #text(text: string): string {
    const recognised = this.#withoutRecognised(text);
    return this.#sought.reduce((rest, secret) => rest.replaceAll(secret, () => this.#hide(secret)), recognised);
  }

  #withoutRecognised(text: string): string {
    if (text.length <= SHORT_TEXT && (this.#clean.has(text) || ID_OR_TIME.test(text))) return text;
    const masked = withoutSecrets(text, (secret) => this.#hide(secret), this.#preset);
    if (masked !== text) return masked;
    if (this.#clean.size >= MOST_REMEMBERED) this.#clean.clear();
    if (text.length <= SHORT_TEXT) this.#clean.add(text);
    return text;
  }

  #field(name: string, value: unknown): unknown {
    if (typeof value === 'string') {
      const isSecret = this.#secretNames.getOrInsertComputed(name, isSecretName) && value !== '' && isLiteral(value);
      return isSecret ? this.#hide(value) : this.#text(value);
    }
    if (Array.isArray(value)) {
      return value.map((item: unknown, index) => {
        const before: unknown = value[index - 1];
        const isAfterFlag = typeof before === 'string' && /^--[\w-]+$/.test(before) && !String(item).startsWith('-');
        return this.#field(isAfterFlag ? before : name, item);
      });
    }
    if (!isObject(value)) return value;
    const label = asString(value['name'] ?? value['Name'] ?? value['key'] ?? value['Key']);
    return Object.fromEntries(
      Object.entries(value).map(([key, field]) => [
        this.#text(key),
        this.#field(/^value$/i.test(key) ? (label ?? name) : key, field),
      ]),
    );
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
