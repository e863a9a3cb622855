import {clamp, pin, viewOf, type Viewport} from '../state/list.js';
import {timelineScreen} from '../state/screens.js';
import {topOf, type Screen, type State} from '../state/state.js';
import {rememberLast, type Content} from './content.js';
import {sideContent, pageContent} from './page.js';
import {positionOfMatch, hitPreview} from './preview.js';
import {searchContent} from './search.js';
import {sessionsContent} from './sessions.js';
import {timelineContent} from './timeline.js';

type Stack = readonly Screen[];

export type Area = {readonly x: number; readonly y: number; readonly width: number; readonly height: number};

export type Cell = {readonly x: number; readonly y: number};

export const isInside = (area: Area, {x, y}: Cell): boolean =>
  x >= area.x && x < area.x + area.width && y >= area.y && y < area.y + area.height;

export type Pane = Content &
  Viewport & {
    /** Borders included. */
    readonly area: Area;
    readonly screen: Screen;
    /** What the state's stack would be if this pane had the focus. */
    readonly stack: readonly Screen[];
    readonly isFocused: boolean;
    /** It only shows what the focused pane would open, and never gets the focus. */
    readonly isPreview?: boolean;
  };

/** Cells that a pane's borders, cursor mark and right margin take. */
export const FRAME_WIDTH = 4;
const SIDE_BY_SIDE = {columns: 100, rows: 14};

function contentOf(state: State, screen: Screen, areaWidth: number): Content {
  const width = Math.max(1, areaWidth - FRAME_WIDTH);
  switch (screen.kind) {
    case 'sessions':
      return sessionsContent(state, screen, width);
    case 'timeline':
      return timelineContent(state, screen, width);
    case 'side':
      return sideContent(state, screen, width);
    case 'search':
      return searchContent(state, screen, width);
    case 'page':
      return pageContent(state, screen, width);
  }
}

function paneOf(state: State, stack: readonly Screen[], area: Area, screen = stack.at(-1)!): Pane {
  const content = contentOf(state, screen, area.width);
  const inside = Math.max(1, area.height - 2);
  const header = content.header?.slice(0, inside - Math.min(content.list.length || 1, Math.ceil(inside / 2))) ?? [];
  const viewport = {position: screen.position, height: inside - header.length};
  return {...content, ...viewport, header, area, screen, stack, isFocused: screen === topOf(state)};
}

/** The item under the cursor. */
export const cursorOf = (pane: Pane): number | undefined =>
  pane.list.length > 0 ? viewOf(pane).cursor.index : undefined;

/** The pane's stack with its cursor placed, so that it is still there when the user comes back. */
export const pinnedStack = (pane: Pane): readonly Screen[] =>
  pane.list.length > 0 ? pane.stack.with(-1, {...pane.screen, position: pin(pane)}) : pane.stack;

const isTimeline = (screen: Screen | undefined): screen is Screen<'timeline'> => screen?.kind === 'timeline';

/** The stack of the timeline that the session list leads to. */
function stackFromList({lastTimelines}: State, list: Pane): readonly Screen[] | undefined {
  const index = cursorOf(list);
  const opened = index === undefined ? undefined : list.open?.(index);
  if (!isTimeline(opened)) return undefined;
  const wasLeft = isTimeline(lastTimelines[0]) && lastTimelines[0].sessionId === opened.sessionId;
  return [...pinnedStack(list), ...(wasLeft ? lastTimelines : [opened])];
}

export type Layout = {
  readonly panes: readonly Pane[];
  readonly focused: Pane;
  /** The stacks that `tab` steps through, whether or not their panes fit on screen. */
  readonly focusOrder: ReadonlyArray<readonly Screen[]>;
  /** The session to read and follow for this screen. */
  readonly sessionId?: string;
};

function sessionPanes(state: State, timelineStack: Stack, sideStack: Stack, area: Area): Pane[] {
  const wanted = timelineStack.at(-1) as Screen<'timeline'>;
  // The last session stays in view until the next has been read, so moving down the list does not flash.
  const shownId = topOf(state).kind === 'sessions' ? (state.followed?.sessionId ?? wanted.sessionId) : wanted.sessionId;
  const isCurrent = shownId === wanted.sessionId;
  const timeline = isCurrent ? wanted : timelineScreen(shownId);
  if (!state.sideName) return [paneOf(state, timelineStack, area, timeline)];
  const side = {...sideStack.at(-1)!, sessionId: shownId};
  const {header = [], list} = contentOf(state, side, area.width);
  const share = topOf(state).kind === 'side' || state.sideName === 'Plan' ? 0.5 : 0.28;
  const height = 2 + clamp(list.length && header.length + list.length, 1, Math.floor(area.height * share) - 1);
  return [
    paneOf(state, timelineStack, {...area, height: area.height - height}, timeline),
    paneOf(state, sideStack, {...area, y: area.y + area.height - height, height}, isCurrent ? undefined : side),
  ];
}

/** In a narrow terminal of at least this height, the preview goes under the hits. */
const STACKED_PREVIEW_ROWS = 30;

/** The hits, and the selected one in its timeline. */
function searchLayout(state: State, screen: Screen<'search'>, body: Area, isWide: boolean): Layout | undefined {
  const hits = screen.query.trim() ? (screen.answer?.hits ?? []) : [];
  if (hits.length === 0 || state.isZoomed || !(isWide || state.rows >= STACKED_PREVIEW_ROWS)) return undefined;
  const [width, height] = isWide ? [Math.round(body.width * 0.45), body.height] : [body.width, body.height >> 1];
  const focused = paneOf(state, state.stack, {...body, width, height});
  const hit = hits[cursorOf(focused) ?? 0]!;
  const area = isWide
    ? {...body, x: width, width: body.width - width}
    : {...body, y: body.y + height, height: body.height - height};
  const shown = hitPreview(state, hit);
  const preview = paneOf(shown.state, state.stack, area, shown.screen);
  const position = positionOfMatch(preview, hit);
  return {
    panes: [focused, {...preview, position, isPreview: true}],
    focused,
    focusOrder: [state.stack],
    sessionId: hit.sessionId,
  };
}

export const layoutOf = rememberLast((state: State): Layout => {
  const {stack, columns, rows} = state;
  const top = topOf(state);
  const body = {x: 0, y: 1, width: columns, height: rows - 2};
  const isWide = !state.isZoomed && columns >= SIDE_BY_SIDE.columns && rows >= SIDE_BY_SIDE.rows;
  const alone = (rest: Partial<Layout>): Layout => {
    const focused = paneOf(state, stack, body);
    return {panes: [focused], focused, focusOrder: [stack], ...rest};
  };
  if (top.kind === 'search') return searchLayout(state, top, body, isWide) ?? alone({});
  if (top.kind === 'page') return alone({sessionId: top.sessionId ?? stack.findLast(isTimeline)?.sessionId});

  const hasList = stack.every(({kind}) => kind !== 'page' && kind !== 'search');
  const listWidth = !hasList ? 0 : isWide ? clamp(Math.round(columns * 0.29), 34, 64) : columns;
  const list = hasList ? paneOf(state, stack.slice(0, 1), {...body, width: listWidth}) : undefined;
  const timelines =
    top.kind === 'sessions' ? stackFromList(state, list!) : top.kind === 'side' ? stack.slice(0, -1) : stack;
  if (!timelines) return alone({});
  const {sessionId} = timelines.at(-1) as Screen<'timeline'>;
  const side = top.kind === 'side' ? stack : [...timelines, {kind: 'side', mode: 0, sessionId} as const];
  const focusOrder = [...(list ? [list.stack] : []), timelines, ...(state.sideName ? [side] : [])];
  if (!isWide) return alone({focusOrder, sessionId});
  const beside = sessionPanes(state, timelines, side, {...body, x: listWidth, width: columns - listWidth});
  const panes = list ? [list, ...beside] : beside;
  return {panes, focused: panes.find(({isFocused}) => isFocused)!, focusOrder, sessionId};
});
