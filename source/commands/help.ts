import {COMMANDS} from './catalogue.js';
import {type CommandSpec} from './command.js';
import {EXPLORER_FLAGS, flagSpec, flagSpelling, type FlagName} from './flags.js';

const columns = (rows: ReadonlyArray<readonly [string, string]>): string[] => {
  const width = Math.max(...rows.map(([left]) => left.length));
  return rows.map(([left, right]) => `  ${left.padEnd(width)}  ${right}`);
};

const flagLines = (names: readonly FlagName[]): string[] =>
  columns(
    names.map((name) => {
      const {value, choices, help} = flagSpec(name);
      return [`${flagSpelling(name)} ${choices?.join('|') ?? value ?? ''}`.trim(), help];
    }),
  );

const operandOf = ({operand, isOperandOptional}: CommandSpec): string =>
  operand ? (isOperandOptional ? ` [${operand}]` : ` ${operand}`) : '';

export function helpLines(name: string | undefined): string[] {
  const spec = name === undefined ? undefined : COMMANDS[name];
  if (spec) {
    const usage = `Usage: observer-tui ${name}${operandOf(spec)} [flags]${spec.takesNoPaths ? '' : ' [PATH…]'}`;
    return [spec.help, '', usage, '', ...flagLines(spec.flags)];
  }
  return [
    'Explore Claude Code and Codex logs: sessions, hooks, skills, subagents and cost.',
    '',
    'Usage: observer-tui [flags] [PATH…]          open the explorer',
    '       observer-tui COMMAND [flags] [PATH…]  print a report; COMMAND --help lists its flags',
    '',
    ...columns(Object.entries(COMMANDS).map(([command, entry]) => [command + operandOf(entry), entry.help])),
    '',
    ...flagLines(EXPLORER_FLAGS),
  ];
}
