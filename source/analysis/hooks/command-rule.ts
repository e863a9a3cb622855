import {shellCommands} from '../../base/shell-commands.js';
import {fitsStars} from '../../session/hooks/stars.js';

/** Text that the shell takes as it stands: a here-document with a quoted word, or single quotes outside double ones. */
const LITERAL_OR_QUOTED =
  /\$\(cat <<-?\s*'(\w+)'\n[^]*?(?:\n\s*\1\n\s*\)|$)|<<-?\s*['"](\w+)['"]([^\n]*)[^]*?(?:\n\s*\2(?=\n|$)|$)|'[^']*'|\\./g;
/** Claude Code runs the hook when it cannot tell what a command would do. */
const UNPREDICTABLE =
  /<<(?!<)|[<>]\(|\$\{|\$(?!(?:HOME|PWD|PATH|USER|TMPDIR|SHELL)\b)[A-Za-z_]|(?:^|[\s;&|])(?:\{\s|case\s)|\{[^\s{}"]*,[^\s{}"]*\}/;
const SUBSTITUTION = /\$\((?!\()([^()]*)|`([^`]*)`/g;
/** Words that stand before the command which is really run. */
const LEADING_WORD =
  /^(?:\w+=.*|if|then|elif|else|while|until|do|!|env|time|timeout|nice|nohup|sudo|xargs|-.*|\d+s?)$/s;

function withoutHereDocuments(command: string): string {
  return command.replace(LITERAL_OR_QUOTED, (all, substituted?: string, word?: string, rest?: string) =>
    substituted ? 'text' : word ? rest! : all,
  );
}

/** Whether a rule such as `git push *` is met by some part of a shell command. */
export function fitsCommand(rule: string, command: string): boolean {
  const pattern = rule.replace(/:\*$/, ' *');
  const code = withoutHereDocuments(command);
  const expanded = code.replace(/("(?:[^"\\]|\\.)*")|'[^']*'|\\./gs, (_all, quoted?: string) => quoted ?? '');
  if (UNPREDICTABLE.test(expanded)) return true;
  const substituted = [...expanded.matchAll(SUBSTITUTION)].map(
    ([, inParentheses, inTicks]) => inParentheses ?? inTicks!,
  );
  // Around a substitution only the programs' names can be told, so a rule that says more is taken to be met.
  if (substituted.length > 0 && !/^\S+(?: \*)?$/.test(pattern)) return true;
  // Most commands lack the rule's first word, and need not be parsed.
  if (!code.includes(pattern.split(/[ *]/, 1)[0]!)) return false;
  return [code, ...substituted].flatMap(shellCommands).some((words) => {
    const start = words.findIndex((word) => !LEADING_WORD.test(word));
    return [words, words.slice(Math.max(0, start))].some((part) => {
      const text = part.join(' ');
      return fitsStars(pattern, text) || `${text} *` === pattern;
    });
  });
}
