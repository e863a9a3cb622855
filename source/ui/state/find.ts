import {safeLine} from '../../base/text/terminal-text.js';
import {type Row} from '../../session/model.js';
import {lineText, span} from '../line.js';
import {cursorOf, layoutOf} from '../panes/layout.js';
import {patternFor, withMatches} from '../panes/marks.js';
import {positionAt} from './list.js';
import {moveCursor, say} from './navigation.js';
import {topOf, type State} from './state.js';
import {textsOf} from './subjects.js';
import {seek, timelineCursor} from './timeline-moves.js';

const EXCERPT = {before: 24, after: 200};

/** A match is often in text that the row's line leaves out, so the footer quotes it. */
function findRow(state: State, text: string, direction: 1 | -1, mayStay: boolean): State | undefined {
  const pattern = patternFor(text);
  const matchIn = (row: Row): string | undefined =>
    [...textsOf(row), row.kind === 'tool' ? row.call.name : row.kind === 'hook' ? row.run.name : ''].find((whole) =>
      pattern.test(whole),
    );
  const rowAt = (at: State | undefined): Row | undefined => at && timelineCursor(at)?.entry?.row;
  const here = rowAt(state);
  const found = mayStay && here && matchIn(here) ? state : seek(state, direction, (row) => Boolean(matchIn(row)));
  const row = rowAt(found);
  if (!found || !row) return undefined;
  const whole = matchIn(row) ?? '';
  const at = whole.search(pattern);
  const excerpt = safeLine(whole.slice(Math.max(0, at - EXCERPT.before), at + EXCERPT.after));
  return {...found, notice: withMatches([span(at > EXCERPT.before ? `…${excerpt}` : excerpt, 'muted')], text)};
}

function findItem(state: State, text: string, direction: 1 | -1, mayStay: boolean): State | undefined {
  const pattern = patternFor(text);
  const {focused} = layoutOf(state);
  const {list} = focused;
  const start = (cursorOf(focused) ?? 0) + (mayStay ? 0 : direction);
  for (let count = 0; count < list.length; count++) {
    const index = (start + direction * count + list.length) % list.length;
    if (list.linesAt(index).some((line) => pattern.test(lineText(line)))) {
      return moveCursor(state, () => positionAt(list, index));
    }
  }
  return undefined;
}

/** Moves to the next match of the screen's text to find. While that is typed, the cursor `mayStay` on a match. */
export function findNext(state: State, direction: 1 | -1, mayStay = false): State {
  const {find, kind} = topOf(state);
  if (!find) return mayStay ? state : say(state, 'Press f to find text here');
  return (
    (kind === 'timeline' ? findRow : findItem)(state, find, direction, mayStay) ?? say(state, `No match for ${find}`)
  );
}
