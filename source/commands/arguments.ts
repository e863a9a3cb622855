import {type Selection} from '../analysis/selection.js';
import {InputError} from '../base/input-error.js';
import {requireMoment} from '../base/time.js';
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

async function parseValues(words: readonly string[], given: readonly FlagName[]): Promise<Parsed> {
  const {default: meow} = await import('meow');
  const {input, flags} = meow('', {
    importMeta: {url: 'file:///'} as ImportMeta,
    pkg: {name: 'observer-tui', version: ''},
    description: false,
    argv: words.map((word) => (word.startsWith('--') ? word : TEXT_MARK + word)),
    autoHelp: false,
    autoVersion: false,
    flags: Object.fromEntries(
      given.map(
        (name) => [name, flagSpec(name).value ? {type: 'string', isMultiple: true} : {type: 'boolean'}] as const,
      ),
    ),
  });
  return {
    input: input.map(unmarked),
    flags: Object.fromEntries(given.map((name) => [name, checkedValue(name, flags[name])])),
  };
}

export async function parseArguments(argv: readonly string[], allowed: readonly FlagName[]): Promise<Parsed> {
  const end = argv.includes('--') ? argv.indexOf('--') : argv.length;
  const words = argv.slice(0, end);
  const written = words.filter((word) => word.startsWith('--'));
  const given = written.map((word) => {
    const name = allowed.find((candidate) => flagSpelling(candidate) === flagIn(word));
    if (!name) throw new InputError(`unknown flag ${flagIn(word)}; see --help`);
    return name;
  });
  // Bare switches need no parser, and loading one takes a fifth of a quick command's time.
  const {input, flags} = given.every((name, index) => !flagSpec(name).value && flagSpelling(name) === written[index])
    ? {
        input: words.filter((word) => !word.startsWith('--')),
        flags: Object.fromEntries(given.map((name) => [name, true])),
      }
    : await parseValues(words, given);
  return {input: [...input, ...argv.slice(end + 1)], flags};
}

export const selectionOf = ({project, session, since, until}: Flags): Selection => ({
  project,
  session,
  since: since === undefined ? undefined : requireMoment('--since', since, 'start'),
  until: until === undefined ? undefined : requireMoment('--until', until, 'end'),
});
