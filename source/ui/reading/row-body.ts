import {type Row, type Session} from '../../session/model.js';
import {span, type Line} from '../line.js';
import {type Passage} from './blocks.js';
import {rowBlocks} from './row-blocks.js';
import {wrap} from './wrap.js';

function briefLines({parts, draw, brief}: Passage, width: number): Line[] {
  if (brief === 0) return [];
  const first = parts.at(0);
  // Only as much is laid out as could be shown.
  const start = first.slice(0, (brief + 2) * width * 2);
  const lines = draw(start, width);
  const isAllDrawn = parts.count === 1 && start.length === first.length;
  if (isAllDrawn && lines.length <= brief + 1) return lines;
  const rest = isAllDrawn ? `${lines.length - brief} more lines` : 'more';
  return [...lines.slice(0, brief), ...wrap([span(`… ${rest} in the detail`, 'muted')], width)];
}

/** What reading mode shows under a row's summary: all that was said, and the start of what calls and hooks did. */
export const rowBody = (row: Row, session: Session, width: number): Line[] =>
  rowBlocks(row, session).flatMap((block) => briefLines(block, width));
