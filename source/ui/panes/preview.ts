import {type Session} from '../../session/model.js';
import {type Hit} from '../../store/explorer.js';
import {lineText} from '../line.js';
import {timelineOfPlace} from '../state/landing.js';
import {viewOf, type Position, type Viewport} from '../state/list.js';
import {wholeSessionOf, type Screen, type State} from '../state/state.js';
import {rememberLast} from './content.js';
import {patternFor} from './marks.js';
import {screenOfHit} from './search.js';

const timelineOfHit = rememberLast((session: Session | undefined, hit: Hit): Screen => {
  const waiting = screenOfHit(hit);
  return session ? {...timelineOfPlace(session, hit), find: waiting.find} : waiting;
});

/** The hit's timeline at its row, once the session has been read. */
export const previewScreen = (state: State, hit: Hit): Screen =>
  timelineOfHit(wholeSessionOf(state, hit.sessionId), hit);

/** A long row is shown from the line that matched. */
export function positionOfMatch(pane: Viewport & {readonly screen: Screen}): Position | undefined {
  const {list, position, screen} = pane;
  if (!position || !screen.find || list.length === 0) return position;
  const pattern = patternFor(screen.find);
  const line = list.linesAt(viewOf(pane).cursor.index).findIndex((text) => pattern.test(lineText(text)));
  return {...position, line: Math.max(0, line)};
}
