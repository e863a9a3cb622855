// Log text inside Markdown. Outside a fence of ours there is never a `<`, an image or a link's target,
// so what is safe does not depend on how a renderer reads the rest.
import {safeLine, safeText} from '../../base/text/terminal-text.js';

const OPENING_FENCE = /^( {0,8})(`{3}`*|~{3}~*)([^`]*)$/;
const LIVE = /<|&(?=#?\w{1,32};)|!\[|\][(:]/g;
const INERT: Readonly<Record<string, string>> = {'<': '&lt;', '&': '&amp;', '![': '!\\[', '](': ']\\(', ']:': ']\\:'};

const inert = (text: string): string => text.replace(LIVE, (found) => INERT[found]!);
// An underscore inside a word starts no emphasis.
const MARKUP = /[\\`*~|#$]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])/gu;
const literal = (text: string): string => inert(text.replace(MARKUP, '\\$&'));

/** One line that shows as it was written. */
export const inline = (text: string): string => literal(safeLine(text));

/** A code block whose fence is longer than any run of backticks inside it. */
export function fenced(text: string, language = ''): string {
  const safe = safeText(text).trimEnd();
  let length = 3;
  for (const [run] of safe.matchAll(/`+/g)) length = Math.max(length, run.length + 1);
  const fence = '`'.repeat(length);
  return `${fence}${/^[\w+#-]{1,20}$/.test(language) ? language : ''}\n${safe}\n${fence}`;
}

// Escapes would show inside a code span, so a span that needs them becomes plain text.
const proseLine = (line: string): string =>
  inert(
    line.replace(/`([^`]+)`/g, (span, code: string) => (inert(code) === code ? span : code.replace(/[\\*_]/g, '\\$&'))),
  );

// The quote ends whatever the text left open, and keeps its headings apart from the document's.
const quoted = (lines: readonly string[]): string =>
  lines
    .join('\n')
    .trim()
    .replace(/^.*$/gm, (line) => `> ${proseLine(line)}`.trimEnd());

/** A message's blocks. Its emphasis, lists, tables and code are kept. */
export function prose(text: string): string[] {
  const blocks: string[] = [];
  let lines: string[] = [];
  let open: RegExpExecArray | null = null;
  const flush = (): void => {
    if (lines.some((line) => line.trim()))
      blocks.push(open ? fenced(lines.join('\n'), open[3]!.trim()) : quoted(lines));
    lines = [];
  };
  for (const line of safeText(text).split('\n')) {
    const fence = OPENING_FENCE.exec(line);
    if (fence && (!open || (fence[2]!.startsWith(open[2]!) && !fence[3]!.trim()))) {
      flush();
      open = open ? null : fence;
    } else {
      lines.push(open && line.startsWith(open[1]!) ? line.slice(open[1]!.length) : line);
    }
  }
  flush();
  return blocks;
}
