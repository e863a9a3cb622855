import {writeText} from 'tinyclip';
import {type Copied} from '../../analysis/reading/copied-text.js';
import {formatCount} from '../../base/text/format.js';
import {safeLine} from '../../base/text/terminal-text.js';
import {span, type Line} from '../line.js';
import {type Terminal} from './terminal.js';

/** Copies, and says what is known to have happened. Over SSH, this machine's clipboard is not the user's. */
export async function copy({what, text}: Copied, terminal: Pick<Terminal, 'copy'>, env = process.env): Promise<Line> {
  const isRemote = Boolean(env['SSH_CONNECTION'] || env['SSH_TTY']);
  const isCopied =
    !isRemote &&
    (await writeText(text).then(
      () => true,
      () => false,
    ));
  const excerpt = span(
    text.length > 200 || text.includes('\n') ? ` (${formatCount(text.length)} characters)` : `: ${safeLine(text)}`,
    'muted',
  );
  if (isCopied) return [span(`Copied the ${what}`, 'good'), excerpt];
  terminal.copy(text);
  return [span(`Asked the terminal to copy the ${what}`, 'accent'), excerpt];
}
