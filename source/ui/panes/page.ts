import {dotted} from '../../base/text/format.js';
import {safeLine} from '../../base/text/terminal-text.js';
import {lineText, span, type Line} from '../line.js';
import {type Item, type PageContent} from '../page.js';
import {TABS} from '../pages.js';
import {type List} from '../state/list.js';
import {screenFor} from '../state/screens.js';
import {listedTitle, type Loaded, type Screen, type State} from '../state/state.js';
import {copied} from '../../analysis/reading/copied-text.js';
import {failed, loading, rememberLast, rememberLines, type Content} from './content.js';
import {scopeName} from './scope-name.js';

const lineOf = ({line}: Item): Line => (typeof line === 'function' ? line() : line);

const layoutOf = rememberLast((content: PageContent, width: number, mode: number) => {
  const {header, items} = content.layout(width, mode);
  const list: List = {
    length: items.length,
    linesAt: rememberLines((index) => [lineOf(items[index]!)]),
    keyAt: (index) => items[index]!.key,
    isSelectable: (index) => items[index]!.open !== undefined,
  };
  return {header, items, list};
});

function loadedContent(
  state: State,
  loaded: Loaded | undefined,
  screen: Screen,
  width: number,
): Omit<Content, 'title'> {
  if (!loaded) return loading(state, 'Working it out…');
  if ('error' in loaded) return failed(loaded.error);
  const {modes, copy, empty = 'Nothing to show.'} = loaded.content;
  const mode = screen.mode % (modes?.length || 1);
  const {header, items, list} = layoutOf(loaded.content, width, mode);
  const {selection, subject} = screen.kind === 'page' ? screen : {};
  return {
    note: modes?.[mode],
    header,
    list,
    empty: [span(safeLine(empty), 'muted')],
    modes,
    open: (index) => items[index]!.open && screenFor(items[index]!.open(), selection),
    canOpen: (index) => items[index]!.open !== undefined,
    subjectAt(index) {
      const destination = items[index]!.open?.();
      const place = destination && 'place' in destination ? destination.place : undefined;
      const own = items[index]!.copy;
      const whole = own === undefined ? copied('page', copy?.()) : undefined;
      const text = whole ?? copied('row', own ?? lineText(lineOf(items[index]!)).trim());
      return subject ?? {clip: text, sessionId: place?.sessionId, source: place?.source};
    },
  };
}

/** The pages that lead to this one, each session's after its title. */
function breadcrumbs(state: State): string[] {
  let named: string | undefined;
  return state.stack.flatMap((screen) => {
    const sessionId = 'sessionId' in screen ? screen.sessionId : undefined;
    const titles = sessionId && sessionId !== named ? [listedTitle(state, (named = sessionId))] : [];
    return screen.kind === 'page' ? [...titles, safeLine(screen.page.title)] : titles;
  });
}

export function pageContent(state: State, screen: Screen<'page'>, width: number): Content {
  const content = loadedContent(state, screen.loaded, screen, width);
  const names = state.stack.length === 1 ? TABS[state.tab]!.views.map(({title}) => title) : [];
  return {
    ...content,
    title: breadcrumbs(state),
    views: names.length > 1 ? {names, current: state.view} : undefined,
    note: dotted(content.note, screen.selection && (scopeName(state) || 'all repositories')),
  };
}

export function sideContent(state: State, screen: Screen<'side'>, width: number): Content {
  const {side, sideName = 'Hooks'} = state;
  const loaded = side?.sessionId === screen.sessionId && side.name === sideName ? side : undefined;
  return {title: [sideName], ...loadedContent(state, loaded, screen, width)};
}
