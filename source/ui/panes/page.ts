import {projectName} from '../../analysis/selection.js';
import {dotted} from '../../base/text/format.js';
import {safeLine} from '../../base/text/terminal-text.js';
import {lineText, span, type Line} from '../line.js';
import {type Item, type PageContent} from '../page.js';
import {type List} from '../state/list.js';
import {screenFor} from '../state/screens.js';
import {type Loaded, type Screen, type State} from '../state/state.js';
import {failed, LOADING, rememberLast, rememberLines, type Content} from './content.js';

const lineOf = ({line}: Item): Line => (typeof line === 'function' ? line() : line);

const layoutOf = rememberLast((content: PageContent, width: number, mode: number) => {
  const {header, items} = content.layout(width, mode);
  const list: List = {
    length: items.length,
    linesAt: rememberLines((index) => [lineOf(items[index]!)]),
    keyAt: (index) => items[index]!.key,
    isStop: (index) => items[index]!.open !== undefined,
  };
  return {header, items, list};
});

function loadedContent(loaded: Loaded | undefined, screen: Screen, width: number): Omit<Content, 'title'> {
  if (!loaded) return LOADING;
  if ('error' in loaded) return failed(loaded.error);
  const {modes, empty = 'Nothing to show.'} = loaded.content;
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
    subjectAt(index) {
      const destination = items[index]!.open?.();
      const place = destination && 'place' in destination ? destination.place : undefined;
      const text = lineText(lineOf(items[index]!)).trim();
      return subject ?? {text, sessionId: place?.sessionId, source: place?.source};
    },
  };
}

const titleOfSession = ({status}: State, sessionId: string): string =>
  status?.sessions.find(({id}) => id === sessionId)?.title ?? sessionId;

function crumbOf(state: State, screen: Screen): string[] {
  if (screen.kind === 'page') return [screen.page.title];
  return screen.kind === 'timeline' && screen.agentId === undefined ? [titleOfSession(state, screen.sessionId)] : [];
}

export function pageContent(state: State, screen: Screen<'page'>, width: number): Content {
  const content = loadedContent(screen.loaded, screen, width);
  const {session, project} = screen.selection ?? {};
  const scope = session ? titleOfSession(state, session) : project ? projectName(project) : 'all projects';
  return {
    ...content,
    title: state.stack.flatMap((below) => crumbOf(state, below)).map((name) => safeLine(name)),
    note: dotted(content.note, screen.selection && safeLine(scope)),
  };
}

export function hooksContent({hooks}: State, screen: Screen<'hooks'>, width: number): Content {
  return {title: ['Hooks'], ...loadedContent(hooks?.sessionId === screen.sessionId ? hooks : undefined, screen, width)};
}
