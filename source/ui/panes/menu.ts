import {safeLine, widthOf} from '../../base/text/terminal-text.js';
import {bold, fit, span, spread, type Line} from '../line.js';
import {clamp} from '../state/list.js';
import {choicesOf} from '../state/menu.js';
import {type MenuChoice, type Menu, type State} from '../state/state.js';
import {FRAME_WIDTH, isInside, layoutOf, type Area, type Cell} from './layout.js';
import {type Frame, type PaneRow} from './pane-lines.js';
import {inputLine} from './search.js';

const PICKER = {width: 64, choices: 14};

type Placement = {readonly area: Area; readonly first: number; readonly count: number};

const inputRows = ({query}: Menu): number => Number(query !== undefined);

/** Just above the footer, at the left of the focused pane. `first` and `count` say which choices are in view. */
function placementOf(state: State, menu: Menu): Placement {
  const all = menu.choicesFor('');
  const widest = Math.max(menu.title.length, ...all.map(({label}) => widthOf(label))) + FRAME_WIDTH + 6;
  const width = Math.min(state.columns, menu.query === undefined ? widest : PICKER.width);
  const count = clamp(Math.min(all.length, PICKER.choices), 0, state.rows - 4 - inputRows(menu));
  const height = count + 2 + inputRows(menu);
  const x = Math.min(layoutOf(state).focused.area.x, state.columns - width);
  return {area: {x, y: state.rows - 1 - height, width, height}, first: Math.max(0, menu.cursor - count + 1), count};
}

function choiceLine({label, note = '', isCurrent}: MenuChoice, number: string, width: number): Line {
  const left = [span(number, 'accent'), span(safeLine(label)), span(isCurrent ? ' ✓' : '', 'good')];
  const right = ` ${safeLine(note)}`;
  return spread(
    left,
    widthOf(right) > width / 2 ? fit([span(right, 'muted')], width >> 1) : [span(right, 'muted')],
    width,
  );
}

export function menuFrame(state: State, menu: Menu): Frame {
  const {area, first, count} = placementOf(state, menu);
  const width = area.width - FRAME_WIDTH;
  const choices = choicesOf(menu);
  const row = (line: Line, isSelected = false): PaneRow => ({
    line: [span(isSelected ? '▸' : ' ', 'accent'), ...fit(line, width), span(' ')],
    isSelected,
  });
  const rows = Array.from({length: count}, (_, offset) => {
    const index = first + offset;
    const number = menu.query !== undefined ? '' : index < 9 ? `${index + 1} ` : '  ';
    const nothing = index === 0 ? [span('Nothing matches.', 'muted')] : [];
    return choices[index] ? row(choiceLine(choices[index], number, width), index === menu.cursor) : row(nothing);
  });
  const example = span(menu.query ? '' : 'a repository, 3d, 2026-05 or 2026-05-01..2026-05-09', 'muted');
  const input = menu.query === undefined ? [] : [row([...inputLine('› ', menu.query, width), example])];
  const more = choices.length - first - count;
  const note = more > 0 ? [span(` ${more} more `, 'muted')] : [];
  return {area, isFocused: true, title: [bold(` ${menu.title} `, 'accent')], note, rows: [...input, ...rows]};
}

export function choiceAt(state: State, menu: Menu, cell: Cell): number | undefined {
  const {area, first, count} = placementOf(state, menu);
  const offset = cell.y - area.y - 1 - inputRows(menu);
  return isInside(area, cell) && offset >= 0 && offset < count ? first + offset : undefined;
}
