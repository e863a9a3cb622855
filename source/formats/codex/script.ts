import {plural} from '../../base/text/format.js';

const LONGEST_SCANNED = 100_000;
const COMMAND = /\bcmd["']?\s*:\s*("(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|`(?:[^`\\$]|\\.|\$(?!\{))*`)\s*[,}]/gs;
const ESCAPES: Readonly<Record<string, string>> = {n: '\n', t: '\t', r: '\r', '\n': ''};

const unquoted = (literal: string): string =>
  literal
    .slice(1, -1)
    .replace(/\\(u[\da-fA-F]{4}|.)/gs, (_, code: string) =>
      code.length > 1 ? String.fromCharCode(parseInt(code.slice(1), 16)) : (ESCAPES[code] ?? code),
    );

/** The shell commands that a script's code spells out. Those that it computes cannot be known without running it. */
export const commandsIn = (code: string): string[] =>
  code.includes('exec_command')
    ? Array.from(code.slice(0, LONGEST_SCANNED).matchAll(COMMAND), (found) => unquoted(found[1]!))
    : [];

/** How many places in a script's code start a command, spelled out or computed. */
export const commandCount = (code: string): number => code.split('tools.exec_command').length - 1;

const NOUNS = new Map([
  ['exec_command', 'command'],
  ['apply_patch', 'edit'],
  ['write_stdin', 'poll'],
]);

/** The commands that a script spells out, after a count of its other calls, such as `1 edit`. */
export function summaryOf(code: string): string | undefined {
  const commands = commandsIn(code);
  const counts = new Map<string, number>();
  for (const [, tool = ''] of code.slice(0, LONGEST_SCANNED).matchAll(/\btools\.(\w+)\(/g)) {
    const noun = NOUNS.get(tool) ?? `${tool.startsWith('mcp__') ? 'MCP' : tool} call`;
    counts.set(noun, (counts.get(noun) ?? 0) + 1);
  }
  if (counts.size === 1 && counts.has('poll')) return 'a running command';
  if (commands.length >= (counts.get('command') ?? 0)) counts.delete('command');
  const counted = [...counts].map(([noun, count]) => plural(count, noun));
  return [...counted, ...commands].join(' · ') || undefined;
}
