import {dotted} from '../../base/text/format.js';
import {truncate, widthOf} from '../../base/text/terminal-text.js';
import {bold, fit, lineText, span, type Line} from '../line.js';
import {wrap} from '../reading/wrap.js';
import {clamp, viewOf, type View} from '../state/list.js';
import {cursorOf, FRAME_WIDTH, type Area, type Pane} from './layout.js';
import {withMatches} from './marks.js';

export type PaneRow = {readonly line: Line; readonly isSelected?: boolean};

/** The scrollbar's thumb, in rows. */
type Thumb = {readonly top: number; readonly size: number};

/** A box on screen, ready to be painted. */
export type Frame = {
  readonly area: Area;
  readonly isFocused: boolean;
  /** At the left and the right of the top border. */
  readonly title: Line;
  readonly note: Line;
  readonly rows: readonly PaneRow[];
  readonly thumb?: Thumb;
};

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

const viewsLine = ({names, current}: NonNullable<Pane['views']>): Line =>
  names.flatMap((name, index) => [
    span(index > 0 ? '│' : '', 'muted'),
    index === current ? bold(` ${name} `, 'accent') : span(` ${name} `, 'muted'),
  ]);

function paneLabels(pane: Pane): Pick<Frame, 'title' | 'note'> {
  const {title, views, area, isFocused} = pane;
  const room = area.width - FRAME_WIDTH - 2;
  const cursor = pane.noteAt && cursorOf(pane);
  const note = dotted(pane.note, cursor !== undefined && pane.noteAt?.(cursor));
  const tabs = views && viewsLine(views);
  const titleWidth = widthOf(tabs ? lineText(tabs) : title.join(' › '));
  const right = truncate(note, Math.max(Math.floor(room / 2) - 2, room - titleWidth - 3));
  const left = room - (right ? widthOf(right) + 3 : 0);
  const crumbs = ` ${breadcrumb(title, left)} `;
  return {
    title: tabs && titleWidth <= left ? tabs : [isFocused ? bold(crumbs, 'accent') : span(crumbs)],
    note: right ? [span(` ${right} `, 'muted')] : [],
  };
}

/** Absent when everything is on screen. */
function thumbOf({list, height}: Pane, {spots}: View): Thumb | undefined {
  const first = spots[0]!.index;
  const hidden = list.length - (spots.at(-1)!.index - first + 1);
  if (hidden === 0) return undefined;
  const size = clamp(Math.round(height * (1 - hidden / list.length)), 1, height);
  return {size, top: Math.round(((height - size) * first) / hidden)};
}

const emptyRows = ({empty = [], height}: Pane, width: number): PaneRow[] =>
  wrap(empty, width)
    .slice(0, height)
    .map((line) => ({line: [span(' '), ...line]}));

/** What is inside a pane's borders. */
function paneBody(pane: Pane): Pick<Frame, 'rows' | 'thumb'> {
  const {list, header = [], screen, area, isFocused} = pane;
  const width = area.width - FRAME_WIDTH;
  const heading = header.map((line) => ({line: [span(' '), ...fit(line, width)]}));
  if (list.length === 0) return {rows: [...heading, ...emptyRows(pane, width)]};
  const view = viewOf(pane);
  const hasCursor =
    list.isSelectable(view.cursor.index) && (isFocused || screen.kind === 'sessions' || screen.position);
  const rows = view.spots.map(({index, line}, row) => {
    const isCursor = Boolean(hasCursor) && (list.movesByLine ? row === view.row : index === view.cursor.index);
    const text = withMatches(fit(list.linesAt(index)[line]!, width), screen.find);
    const mark = span(isCursor && row === view.row ? '▸' : ' ', 'accent');
    return {line: [mark, ...text, span(' ')], isSelected: isCursor && isFocused};
  });
  const thumb = thumbOf(pane, view);
  return {rows: [...heading, ...rows], thumb: thumb && {...thumb, top: thumb.top + header.length}};
}

export const paneFrame = (pane: Pane): Frame => ({
  area: pane.area,
  isFocused: pane.isFocused,
  ...paneLabels(pane),
  ...paneBody(pane),
});
