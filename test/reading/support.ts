import {openHistory} from '../../source/analysis/memory-history.js';
import {type Flags} from '../../source/commands/flags.js';
import {loadSessions} from '../../source/session/walk-sessions.js';
import {type Session} from '../../source/session/model.js';
import {lineText, type Line} from '../../source/ui/line.js';
import {type Destination, type Item, type Page} from '../../source/ui/page.js';
import {type Fields} from '../support/records.js';
import {inLogs, writeSession} from '../support/world.js';

export function sessionOf(lines: ReadonlyArray<Fields | string>): Session {
  writeSession(lines);
  return loadSessions([inLogs()]).sessions[0]!;
}

export const textsOf = (lines: readonly Line[]): string[] => lines.map((line) => lineText(line).trimEnd());
export const lineOf = ({line}: Item): Line => (typeof line === 'function' ? line() : line);

export type View = {
  readonly header: string[];
  readonly lines: Line[];
  readonly texts: string[];
  /** Where the first row that opens something and holds `words` leads. */
  readonly open: (words: string) => Destination;
  readonly openPage: (words: string) => Promise<View>;
};

export async function view(page: Page, mode = 0, width = 100): Promise<View> {
  const content = await page.load({history: openHistory([inLogs()]), selection: {}, flags: {} as Flags});
  const {header = [], items} = content.layout(width, mode);
  const lines = items.map(lineOf);
  const texts = textsOf(lines);
  const open = (words: string): Destination =>
    items.find((item, at) => item.open && texts[at]!.includes(words))!.open!();
  return {header: textsOf(header), lines, texts, open, openPage: (words) => view((open(words) as {page: Page}).page)};
}

/** Record fields for a time some seconds into a day. */
export const atSecond = (second: number): Fields => ({
  timestamp: new Date(Date.UTC(2026, 5, 1) + second * 1000).toISOString(),
});
