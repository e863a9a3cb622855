import {stripVTControlCharacters} from 'node:util';
import {entriesOfKind, type Entry} from './entry.js';
import {type Row, type Subagent} from './model.js';
import {oneLine} from './script-name.js';

const TITLE_CHARACTERS = 120;

function readable(text: string | undefined): string {
  const plain = stripVTControlCharacters(text?.slice(0, 1000) ?? '')
    .replace(/<\/?(?:local-)?command-[\w-]+>|\[image(?:: [^\]]*| #\d+)?\]|^\s*#+ /gi, ' ')
    .replace(/\p{Cc}/gu, ' ');
  const characters = [...oneLine(plain)];
  return characters.length > TITLE_CHARACTERS
    ? `${characters.slice(0, TITLE_CHARACTERS - 1).join('')}…`
    : oneLine(plain);
}

function givenTitle(entries: readonly Entry[]): string | undefined {
  // A summary can describe another session; its leaf says which.
  const isOurs = ({leaf}: Entry<'title'>): boolean => !leaf || entries.some(({uuid}) => uuid === leaf);
  const titles = entriesOfKind(entries, 'title').filter(({text}) => readable(text));
  return titles
    .reverse()
    .sort((a, b) => a.rank - b.rank)
    .find(isOurs)?.text;
}

/** The user's name for the session, else Claude's, else its summary, else its first prompt. */
export function titleOf(mainEntries: readonly Entry[], rows: readonly Row[], subagents: readonly Subagent[]): string {
  const firstText = (passes: (row: Row) => boolean): string | undefined =>
    rows.find((row) => passes(row) && readable(row.text))?.text;
  const agent = subagents.find(({isInternal}) => !isInternal) ?? subagents[0];
  const episodes = entriesOfKind(mainEntries, 'episode').length;
  return (
    readable(givenTitle(mainEntries) ?? firstText((row) => row.kind === 'prompt')) ||
    readable(firstText((row) => row.kind === 'notice' && ['command', 'shell', 'peer'].includes(row.topic))) ||
    (agent && readable(`Subagent only: ${agent.task || agent.type}`)) ||
    (episodes > 0 ? `Episodes only (${episodes})` : 'No prompt')
  );
}
