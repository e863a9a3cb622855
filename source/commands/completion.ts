import {InputError} from '../base/input-error.js';
import {type Command, type CommandTable} from './command.js';
import {EXPLORER_FLAGS, flagSpec, flagSpelling, type FlagName} from './flags.js';

type Option = {
  readonly spelling: string;
  readonly help: string;
  readonly value?: string;
  readonly choices?: readonly string[];
};

/** What can follow a command; the explorer's name is empty. */
type Context = {
  readonly name: string;
  readonly help: string;
  readonly options: readonly Option[];
  readonly operands?: readonly string[];
  readonly takesPaths: boolean;
};

const SCRIPTS = new Map([
  ['bash', bash],
  ['zsh', zsh],
  ['fish', fish],
]);

const optionsOf = (names: readonly FlagName[], ...more: Option[]): Option[] => [
  ...names.map((name) => ({...flagSpec(name), spelling: name === 'mouse' ? '--no-mouse' : flagSpelling(name)})),
  {spelling: '--help', help: 'Show the help'},
  ...more,
];

const contextsOf = (table: CommandTable): Context[] =>
  Object.entries(table).map(([name, {help, flags, operand, takesNoPaths}]) => ({
    name,
    help,
    options: optionsOf(flags),
    operands: operand === 'SHELL' ? [...SCRIPTS.keys()] : undefined,
    takesPaths: !takesNoPaths,
  }));
const explorer: Context = {
  name: '',
  help: '',
  options: optionsOf(EXPLORER_FLAGS, {spelling: '--version', help: 'Show the version'}),
  takesPaths: true,
};
const namesOf = (commands: readonly Context[]): string => commands.map(({name}) => name).join(' ');

const isPath = ({value}: Option): boolean => value === 'FILE' || value === 'DIR';
// All three shells read this alike.
const quoted = (text: string): string => `'${text.replaceAll("'", String.raw`'\''`)}'`;

function bash(commands: readonly Context[]): string {
  // A flag such as --sort has other choices under another command, so the command is part of the pattern.
  const valueCase = ({name}: Context, option: Option): string =>
    `    ${name || '*'}:${option.spelling}) ${isPath(option) ? 'paths=1' : `words=${quoted(option.choices?.join(' ') ?? '')}`} ;;`;
  const valueCases = [...commands, explorer].flatMap((context) =>
    context.options.filter(({value}) => value).map((option) => valueCase(context, option)),
  );
  const commandCase = ({name, options, operands, takesPaths}: Context): string =>
    `        ${name || '*'}) flags=${quoted(options.map(({spelling}) => spelling).join(' '))} ${takesPaths ? 'paths=1' : `words=${quoted(operands?.join(' ') ?? '')}`} ;;`;
  return `_observer_tui() {
  local word=\${COMP_WORDS[COMP_CWORD]} before=\${COMP_WORDS[COMP_CWORD-1]} words= flags= paths=
  if [[ $word == = ]]; then word=; elif [[ $before == = ]]; then before=\${COMP_WORDS[COMP_CWORD-2]}; fi
  case \${COMP_WORDS[1]}:$before in
${valueCases.join('\n')}
    *)
      case \${COMP_WORDS[1]} in
${[...commands, explorer].map(commandCase).join('\n')}
      esac
      if [[ $word == -* ]]; then words=$flags paths=; elif ((COMP_CWORD == 1)); then words=${quoted(namesOf(commands))} paths=1; fi ;;
  esac
  COMPREPLY=($(compgen -W "$words" -- "$word"))
  if [[ $paths ]]; then compopt -o default 2>/dev/null; fi
}
complete -F _observer_tui observer-tui`;
}

function zsh(commands: readonly Context[]): string {
  const action = (option: Option): string =>
    isPath(option) ? '_files' : option.choices ? `(${option.choices.join(' ')})` : ' ';
  const spec = (option: Option): string =>
    option.value
      ? `*${option.spelling}=[${option.help}]:${option.value}:${action(option)}`
      : `${option.spelling}[${option.help}]`;
  const specs = ({options, operands, takesPaths}: Context): string =>
    [
      ...options.map(spec),
      ...(operands ? [`1:shell:(${operands.join(' ')})`] : []),
      ...(takesPaths ? ['*:path:_files'] : []),
    ]
      .map(quoted)
      .join(' ');
  return `#compdef observer-tui
_observer-tui() {
  local -a described=(${commands.map(({name, help}) => quoted(`${name}:${help}`)).join(' ')})
  local name=$words[2]
  if ((CURRENT == 2)); then name=; _describe command described; fi
  case $name in
${commands.map((command) => `    ${command.name}) shift words; ((CURRENT--)); _arguments ${specs(command)} ;;`).join('\n')}
    *) _arguments ${specs(explorer)} ;;
  esac
}
if [[ $funcstack[1] == _observer-tui ]]; then _observer-tui "$@"; else compdef _observer-tui observer-tui; fi`;
}

function fish(commands: readonly Context[]): string {
  const complete = (name: string): string =>
    `complete -c observer-tui -n '${name ? '' : 'not '}__fish_seen_subcommand_from ${name || namesOf(commands)}'`;
  const value = (option: Option): string =>
    isPath(option) ? ' -r -F' : option.choices ? ` -x -a '${option.choices.join(' ')}'` : option.value ? ' -x' : '';
  const lines = ({name, help, options, operands, takesPaths}: Context): string[] => [
    ...(name ? [`${complete('')} -a ${name} -d ${quoted(help)}`] : []),
    ...(takesPaths ? [] : [`${complete(name)} -f -a '${operands?.join(' ') ?? ''}'`]),
    ...options.map(
      (option) => `${complete(name)} -l ${option.spelling.slice(2)}${value(option)} -d ${quoted(option.help)}`,
    ),
  ];
  return [explorer, ...commands].flatMap(lines).join('\n');
}

export const run: Command = async ({operand, commands}) => {
  const script = SCRIPTS.get(operand);
  if (!script) throw new InputError(`SHELL takes ${[...SCRIPTS.keys()].join(', ')}, not "${operand}"`);
  return {text: () => [script(contextsOf(commands))]};
};
