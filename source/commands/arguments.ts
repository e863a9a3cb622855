import meow from 'meow';
import {type Selection} from '../analysis/selection.js';
import {requireMoment} from '../analysis/time.js';
import {InputError} from '../logs/input-error.js';
import {flagSpec, flagSpelling, type FlagName, type Flags} from './catalogue.js';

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
  const wrong = choices && values.find((choice) => !choices.includes(choice));
  if (wrong) throw new InputError(`${flagSpelling(name)} takes ${choices.join(', ')}, not "${wrong}"`);
  return isMultiple ? values : values.at(-1);
}

export function parseArguments(argv: readonly string[], allowed: readonly FlagName[]): Parsed {
  const end = argv.includes('--') ? argv.indexOf('--') : argv.length;
  const spellings = new Set(allowed.map(flagSpelling));
  const unknown = argv.slice(0, end).find((word) => word.startsWith('--') && !spellings.has(flagIn(word)));
  if (unknown) throw new InputError(`unknown flag ${flagIn(unknown)}; see --help`);

  const {input, flags} = meow('', {
    importMeta: {url: 'file:///'} as ImportMeta,
    pkg: {name: 'observer-tui', version: ''},
    description: false,
    argv: argv.slice(0, end).map((word) => (word.startsWith('--') ? word : TEXT_MARK + word)),
    autoHelp: false,
    autoVersion: false,
    booleanDefault: undefined,
    flags: Object.fromEntries(
      allowed.map(
        (name) => [name, flagSpec(name).value ? {type: 'string', isMultiple: true} : {type: 'boolean'}] as const,
      ),
    ),
  });
  const written = new Set(argv.slice(0, end).map(flagIn));
  const given = allowed.filter((name) => written.has(flagSpelling(name)));
  return {
    input: [...input.map(unmarked), ...argv.slice(end + 1)],
    flags: Object.fromEntries(given.map((name) => [name, checkedValue(name, flags[name])])),
  };
}

export const selectionOf = ({project, session, since, until}: Flags): Selection => ({
  project,
  session,
  since: since === undefined ? undefined : requireMoment('--since', since, 'start'),
  until: until === undefined ? undefined : requireMoment('--until', until, 'end'),
});
