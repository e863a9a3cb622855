import {truncate, widthOf} from '../../base/text/terminal-text.js';
import {bold, fit, lineText, span, type Line} from '../line.js';
import {clamp, viewOf, type View} from '../state/list.js';
import {FRAME_WIDTH, type Pane} from './layout.js';
import {withMatches} from './marks.js';

export type PaneRow = {readonly line: Line; readonly isSelected?: boolean};

/** The end of a breadcrumb matters most, so its start is cut first. */
function breadcrumb(names: readonly string[], width: number): string {
  const rest = names
    .slice(1)
    .map((name) => ` › ${name}`)
    .join('');
  const room = width - widthOf(rest);
  if (room >= 8 || names.length < 2) return truncate(names[0] ?? '', room) + rest;
  return breadcrumb(names.length > 2 ? ['…', ...names.slice(2)] : names.slice(1), width);
}

/** The two labels of the top border. */
export function paneLabels({title, note = '', area, isFocused}: Pane): {title: Line; note: Line} {
  const room = area.width - FRAME_WIDTH - 2;
  const right = truncate(note, Math.floor(room / 2) - 2);
  const left = ` ${breadcrumb(title, room - (right ? widthOf(right) + 3 : 0))} `;
  return {title: [isFocused ? bold(left, 'accent') : span(left)], note: right ? [span(` ${right} `, 'muted')] : []};
}

/** The scrollbar's thumb, in rows of the list; absent when everything is on screen. */
function thumbOf({list, height}: Pane, {spots}: View): {top: number; size: number} | undefined {
  const first = spots[0]!.index;
  const hidden = list.length - (spots.at(-1)!.index - first + 1);
  if (hidden === 0) return undefined;
  const size = clamp(Math.round(height * (1 - hidden / list.length)), 1, height);
  return {size, top: Math.round(((height - size) * first) / hidden)};
}

function emptyRows({empty = []}: Pane, width: number, height: number): PaneRow[] {
  const rows: string[] = [];
  for (const word of lineText(empty).split(' ')) {
    const joined = `${rows.at(-1)} ${word}`;
    if (rows.length > 0 && widthOf(joined) <= width) rows[rows.length - 1] = joined;
    else rows.push(word);
  }
  return rows.slice(0, height).map((text) => ({line: [span(' '), ...fit([span(text, empty[0]?.tone)], width)]}));
}

/** What is inside a pane's borders. */
export function paneBody(pane: Pane): {rows: PaneRow[]; thumb?: {top: number; size: number}} {
  const {list, header = [], screen, area, isFocused} = pane;
  const width = area.width - FRAME_WIDTH;
  const heading = header.map((line) => ({line: [span(' '), ...fit(line, width)]}));
  if (list.length === 0) return {rows: [...heading, ...emptyRows(pane, width, pane.height)]};
  const view = viewOf(pane);
  const hasCursor = list.isStop(view.cursor.index) && (isFocused || screen.kind === 'sessions' || screen.position);
  const rows = view.spots.map(({index, line}, row) => {
    const isCursor = Boolean(hasCursor) && (list.movesByLine ? row === view.row : index === view.cursor.index);
    const text = withMatches(fit(list.linesAt(index)[line]!, width), screen.find);
    const mark = span(isCursor && row === view.row ? '▸' : ' ', 'accent');
    return {line: [mark, ...text, span(' ')], isSelected: isCursor && isFocused};
  });
  const thumb = thumbOf(pane, view);
  return {rows: [...heading, ...rows], thumb: thumb && {...thumb, top: thumb.top + header.length}};
}
