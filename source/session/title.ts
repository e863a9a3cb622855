import {stripVTControlCharacters} from 'node:util';
import {entriesOfKind, type Entry} from '../formats/entry.js';
import {episodeTitle} from './episode-rows.js';
import {oneLine} from './hooks/script-name.js';
import {type Row, type Subagent} from './model.js';

const TITLE_CHARACTERS = 120;
/** What clients put around pasted text and commands, and in place of attachments. */
const WRAPPERS =
  /<\/?(?:(?:local-)?command-|pasted[_-])[\w-]+(?: [^<>]*)?>|\[(?:image|document|pasted text)(?::? [^\]]*)?\]/gi;
const OPENING = /^\s*(?:Implement the following plan:\s*(?:#+ )?(?:Plan: )?|#+ )/;

/** A text as a title: one plain line of bounded length. */
export function titleLine(text: string | undefined): string {
  const plain = stripVTControlCharacters(text?.slice(0, 1000) ?? '')
    .replace(WRAPPERS, ' ')
    .replace(/^\s*#+ (?:User )?(?:Input|Request|Prompt|Task):?\s*\n|^```\w*$/gim, ' ')
    .replace(OPENING, '')
    .replace(/\p{Cc}/gu, ' ');
  const characters = [...oneLine(plain)];
  return characters.length > TITLE_CHARACTERS
    ? `${characters.slice(0, TITLE_CHARACTERS - 1).join('')}…`
    : oneLine(plain);
}

function givenTitle(id: string, entries: readonly Entry[]): string | undefined {
  // A log can hold another session's title record. In a renamed file, all records carry the old id.
  const recordedId = entriesOfKind(entries, 'context').find((context) => context.recordedId)?.recordedId;
  const all = entriesOfKind(entries, 'title');
  const ownId = all.some(({about}) => about === id) ? id : recordedId;
  const titles = all.filter(({about}) => about === undefined || about === ownId);
  const uuids = new Set(titles.some(({leaf}) => leaf) ? entries.map(({uuid}) => uuid) : []);
  // The last of the best rank. A summary's leaf may be another session's.
  return titles
    .reverse()
    .sort((a, b) => a.rank - b.rank)
    .find(({leaf, text}) => (!leaf || uuids.has(leaf)) && titleLine(text))?.text;
}

/** The user's name for the session, else the client's, else its summary, else its first prompt. */
export function titleOf(
  id: string,
  mainEntries: readonly Entry[],
  rows: readonly Row[],
  subagents: readonly Subagent[],
): string {
  const firstText = (passes: (row: Row) => boolean): string | undefined =>
    rows.find((row) => passes(row) && titleLine(row.text))?.text;
  const action = firstText(
    (row) => row.kind === 'notice' && ['command', 'shell', 'peer', 'goal', 'answer'].includes(row.topic),
  );
  const reply = firstText(({kind}) => kind === 'reply');
  const agent = subagents.find(({isInternal}) => !isInternal) ?? subagents[0];
  return (
    titleLine(givenTitle(id, mainEntries) ?? firstText((row) => row.kind === 'prompt')) ||
    titleLine(action ?? reply) ||
    (agent && !rows.some(({kind}) => kind === 'tool') && titleLine(`Subagent only: ${agent.task || agent.type}`)) ||
    titleLine(episodeTitle(entriesOfKind(mainEntries, 'episode'))) ||
    'No prompt'
  );
}

/** The whole text that `shorten` made a title or a task from. A secret is only recognised before it is cut. */
export function uncutCaption(caption: string, rows: readonly Row[], shorten: (text: string) => string): string {
  const textOf = (row: Row): string => {
    if (row.kind === 'tool') return row.call.action.kind === 'agent' ? row.call.action.prompt : '';
    return row.kind === 'prompt' || row.kind === 'notice' || row.kind === 'reply' ? row.text : '';
  };
  const source = rows.find((row) => textOf(row) && shorten(textOf(row)) === caption);
  return source ? textOf(source) : caption.replace(/[!-~]+…$/, '…');
}
