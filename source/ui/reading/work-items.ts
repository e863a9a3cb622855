import {type Spot} from '../../analysis/work/spot.js';
import {safeLine} from '../../base/text/terminal-text.js';
import {bold, span, type Line} from '../line.js';
import {type Destination, type Item} from '../page.js';

const spotPlace = (sessionId: string, spot: Spot): Destination => ({place: {sessionId, ...spot}});

/** A line that opens the row at `spot`. */
export const spotItem = (sessionId: string, spot: Spot | undefined, line: Item['line'], copy?: string): Item => ({
  line,
  copy,
  open: spot && (() => spotPlace(sessionId, spot)),
});

/** A heading and its items, or nothing when there are none. The keys keep the cursor in place as a session grows. */
export function sectionItems(title: string, items: readonly Item[], remark = ''): Item[] {
  const heading: Line = [bold(title, 'accent'), span(remark && `  ${safeLine(remark)}`, 'muted')];
  return items.length > 0
    ? [{line: []}, {line: heading}, ...items.map((item, index) => ({key: `${title} ${index}`, ...item}))]
    : [];
}
