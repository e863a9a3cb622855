import {stripVTControlCharacters} from 'node:util';
import {entriesOfKind, type Entry} from '../formats/entry.js';
import {oneLine} from './hooks/script-name.js';
import {type Row, type Subagent} from './model.js';
import {OUTLINE_CHARACTERS} from './outline.js';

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
  const titles = entriesOfKind(entries, 'title');
  const uuids = new Set(titles.some(({leaf}) => leaf) ? entries.map(({uuid}) => uuid) : []);
  // By line, because a stale copy's titles come after the fuller file's. A summary's leaf may be another session's.
  return titles
    .sort((a, b) => a.rank - b.rank || b.line - a.line)
    .find(({leaf, text}) => (!leaf || uuids.has(leaf)) && readable(text))?.text;
}

/** The user's name for the session, else Claude's, else its summary, else its first prompt. */
export function titleOf(mainEntries: readonly Entry[], rows: readonly Row[], subagents: readonly Subagent[]): string {
  const firstText = (passes: (row: Row) => boolean): string | undefined =>
    rows.find((row) => passes(row) && readable(row.text))?.text;
  const action = firstText((row) => row.kind === 'notice' && ['command', 'shell', 'peer'].includes(row.topic));
  const agent = subagents.find(({isInternal}) => !isInternal) ?? subagents[0];
  const episodes = entriesOfKind(mainEntries, 'episode').length;
  return (
    readable(givenTitle(mainEntries) ?? firstText((row) => row.kind === 'prompt')) ||
    readable(action?.slice(0, OUTLINE_CHARACTERS.other)) ||
    (agent && readable(`Subagent only: ${agent.task || agent.type}`)) ||
    (episodes > 0 ? `Episodes only (${episodes})` : 'No prompt')
  );
}
