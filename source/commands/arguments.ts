import meow from 'meow';
import {type Selection} from '../analysis/selection.js';
import {InputError} from '../base/input-error.js';
import {requireMoment} from '../base/time.js';
import {flagKey, flagSpec, flagSpelling, type FlagName, type Flags} from './flags.js';

export type Parsed = {readonly input: string[]; readonly flags: Flags};

// A word with one dash is text, so that a search can exclude with `-word`.
const TEXT_MARK = '\0';
const unmarked = (text: string): string => text.replace(TEXT_MARK, '');

const flagIn = (word: string): string => word.split('=', 1)[0]!.replace(/^--no-mouse$/, '--mouse');

function checkedValue(name: FlagName, given: unknown): unknown {
  const {value, choices, isMultiple} = flagSpec(name);
  if (!value) return given;
  const values = [given as string | string[]].flat().map(unmarked);
  if (values.length === 0 || values.includes('')) throw new InputError(`${flagSpelling(name)} needs a value`);
  if (value === 'N' && !values.every((text) => /^[1-9]\d*$/.test(text)))
    throw new InputError(`${flagSpelling(name)} takes a number above 0, not "${values.at(-1)}"`);
  const wrong = choices && values.find((choice) => !choices.includes(choice));
  if (wrong) throw new InputError(`${flagSpelling(name)} takes ${choices.join(', ')}, not "${wrong}"`);
  return isMultiple ? values : values.at(-1);
}

function flagNamed(word: string, allowed: readonly FlagName[]): FlagName {
  const name = allowed.find((candidate) => flagSpelling(candidate) === flagIn(word));
  if (!name) throw new InputError(`unknown flag ${flagIn(word)}; see --help`);
  return name;
}

export function parseArguments(argv: readonly string[], allowed: readonly FlagName[]): Parsed {
  const end = argv.includes('--') ? argv.indexOf('--') : argv.length;
  const words = argv.slice(0, end);
  const given = words.filter((word) => word.startsWith('--')).map((word) => flagNamed(word, allowed));
  const {input, flags} = meow('', {
    importMeta: {url: 'file:///'} as ImportMeta,
    pkg: {name: 'observer-tui', version: ''},
    description: false,
    argv: words.map((word) => (word.startsWith('--') ? word : TEXT_MARK + word)),
    autoHelp: false,
    autoVersion: false,
    flags: Object.fromEntries(
      given.map(
        (name) =>
          [flagKey(name), flagSpec(name).value ? {type: 'string', isMultiple: true} : {type: 'boolean'}] as const,
      ),
    ),
  });
  return {
    input: [...input.map(unmarked), ...argv.slice(end + 1)],
    flags: Object.fromEntries(given.map((name) => [name, checkedValue(name, flags[flagKey(name)])])),
  };
}

export const selectionOf = ({project, client, session, since, until}: Flags): Selection => ({
  project,
  client,
  session,
  since: since === undefined ? undefined : requireMoment('--since', since, 'start'),
  until: until === undefined ? undefined : requireMoment('--until', until, 'end'),
});
