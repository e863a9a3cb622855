import {safeText} from '../../base/text/terminal-text.js';
import {type Row, type Session} from '../../session/model.js';
import {type Hit} from '../../store/explorer.js';
import {lineText, span, type Line} from '../line.js';
import {timelineOfPlace} from '../state/landing.js';
import {viewOf, type Position, type Viewport} from '../state/list.js';
import {wholeSessionOf, type RowBody, type Screen, type State} from '../state/state.js';
import {textsOf} from '../state/subjects.js';
import {rememberLast} from './content.js';
import {patternFor} from './marks.js';
import {rowKey} from './row-kinds.js';
import {screenOfHit} from './search.js';

const EXCERPT = {lines: 6, characters: 2000};

/** The first match with the text that follows it, which tells it from earlier uses of the word. Then the word alone. */
function patternsOf({snippet, marks: [mark]}: Hit): RegExp[] {
  if (!mark) return [];
  const phrase = patternFor(snippet.slice(mark[0], mark[1] + 20).replace(/…$/, ''));
  return [new RegExp(phrase.source.replaceAll(' ', String.raw`\s+`), 'i'), patternFor(snippet.slice(...mark))];
}

function excerptOf(row: Row, pattern: RegExp, width: number): Line[] | undefined {
  const text = textsOf(row).find((whole) => pattern.test(whole));
  if (text === undefined) return undefined;
  const at = text.search(pattern);
  const linesOf = (start: number, end: number): string[] =>
    safeText(text.slice(Math.max(0, start), end))
      .replaceAll('\t', '  ')
      .split('\n');
  const before = linesOf(at - EXCERPT.characters, at).slice(-EXCERPT.lines);
  const [rest, ...after] = linesOf(at, at + EXCERPT.characters).slice(0, EXCERPT.lines);
  const lead = before.pop()!;
  const matched = (lead.length > width / 2 ? `…${lead.slice(-width / 3)}` : lead) + rest;
  return [...before, matched, ...after].map((line) => [span(line, line === matched ? undefined : 'muted')]);
}

/** Reading mode shows only the start of a long output, so the hit's row gets the lines round its match instead. */
function bodyWithMatch(rowBody: RowBody, hit: Hit, key: string | undefined): RowBody {
  return (row, session, width) => {
    const body = rowBody(row, session, width);
    if (row.kind !== 'tool' || rowKey(row) !== key) return body;
    for (const pattern of patternsOf(hit)) {
      const lines = body.some((line) => pattern.test(lineText(line))) ? body : excerptOf(row, pattern, width);
      if (lines) return lines;
    }
    return body;
  };
}

const preview = rememberLast((hit: Hit, session: Session | undefined, rowBody: RowBody | undefined) => {
  const waiting = screenOfHit(hit);
  const screen: Screen = session ? {...timelineOfPlace(session, hit), find: waiting.find} : waiting;
  return {screen, rowBody: rowBody && bodyWithMatch(rowBody, hit, screen.position?.key)};
});

/** The hit's timeline at its row, and the state to draw it with. */
export function hitPreview(state: State, hit: Hit): {readonly state: State; readonly screen: Screen} {
  const {screen, rowBody} = preview(hit, wholeSessionOf(state, hit.sessionId), state.rowBody);
  return {state: {...state, isReading: true, rowBody}, screen};
}

/** A long row is shown from the line that matched. */
export function positionOfMatch(pane: Viewport, hit: Hit): Position | undefined {
  if (!pane.position || pane.list.length === 0) return undefined;
  const texts = pane.list.linesAt(viewOf(pane).cursor.index).map(lineText);
  const lines = patternsOf(hit).map((pattern) => texts.findIndex((text) => pattern.test(text)));
  return {...pane.position, line: lines.find((line) => line >= 0) ?? 0};
}
