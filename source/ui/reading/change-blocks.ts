import {type Change} from '../../analysis/reading/changed-files.js';
import {subagentNamed} from '../../analysis/reading/links.js';
import {safeLine} from '../../base/text/terminal-text.js';
import {dayAndMinute} from '../../base/time.js';
import {type Session} from '../../session/model.js';
import {bold, span} from '../line.js';
import {type Block, type Link} from './blocks.js';
import {diffBlocks} from './diff-blocks.js';
import {rowPlace} from './places.js';

export const authorOf = (session: Session, {agentId}: Change): string =>
  subagentNamed(session, agentId)?.type ?? 'main';

/** One change's diff, under a line that opens its call. */
export function changeBlocks(session: Session, change: Change): Block[] {
  const {row, agentId} = change;
  const author = agentId === undefined ? '' : ` by ${safeLine(authorOf(session, change))}`;
  const heading: Link = {
    line: [
      bold(`→ ${safeLine(row.call.name)}`, 'tool'),
      span(author, 'agent'),
      span(` ${dayAndMinute(row.at)}`, 'muted'),
    ],
    open: () => rowPlace(session, agentId, row),
  };
  return [heading, ...diffBlocks(row.call, change.change)];
}
