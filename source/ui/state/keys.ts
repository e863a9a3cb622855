import {agentIdsOf} from '../../session/model.js';
import {TABS, WEEK} from '../pages.js';
import {helpPage, MARK_HELP, problemsPage, type KeyHelp} from '../panes/about-pages.js';
import {layoutOf} from '../panes/layout.js';
import {isBlock, isError} from '../panes/row-kinds.js';
import {copyId, copyOutput, copyPath, copyText, edit, jumpToPane, perform, proposeResume} from './acting.js';
import {
  directionOf,
  jump,
  pageBy,
  on,
  openHint,
  openSessionPage,
  toggle,
  within,
  type Binding,
  type KeyGroup,
} from './binding.js';
import {findNext} from './find.js';
import {step} from './list.js';
import {liveOf, stoppedSessions} from './listed.js';
import {MENU_HELP, modeHint, openModeMenu} from './menu.js';
import {MOUSE_HELP} from './mouse.js';
import * as go from './navigation.js';
import {openScopePicker} from './scope.js';
import {pageScreen} from './screens.js';
import {nextStoppedSession, openOriginal} from './session-moves.js';
import {push, topOf, withTop, type State} from './state.js';
import {
  foldAllCalls,
  foldAllTurns,
  foldCall,
  foldTurn,
  openDetail,
  openOrUnfold,
  changeView,
} from './timeline-moves.js';
import {EDITING_KEYS} from './typing.js';

function openHelp(state: State): State {
  const top = topOf(state);
  return top.kind === 'page' && top.page === HELP ? go.goBack(state) : push(state, pageScreen(HELP));
}

/** The handler, the footer, the help and docs/keys.md all read this table. */
const KEY_GROUPS: readonly KeyGroup[] = [
  {
    title: 'Go',
    bindings: [
      {
        keys: ['/'],
        help: 'Search all sessions and subagents',
        hint: 'search',
        runsWhileLoading: true,
        run: (state) => go.openScreen(state, {kind: 'search', mode: 0, query: ''}),
      },
      {keys: ['enter', 'l', 'right'], help: 'Open a session, subagent or row', hint: openHint, run: openOrUnfold},
      {
        keys: ['tab', 'shift+tab'],
        help: 'Next, previous pane',
        hint: 'pane',
        applies: on('sessions', 'timeline', 'side'),
        run: (state, which) => go.nextPane(state, directionOf(which)),
      },
      {
        keys: ['tab', 'shift+tab'],
        help: "Next, previous view of a report's tab",
        hint: (state) => TABS[state.tab]!.views[go.viewAfter(state, 1)]!.title.toLowerCase(),
        runsWhileLoading: true,
        applies: ({tab, stack}) => stack.length === 1 && TABS[tab]!.views.length > 1,
        run: (state, which) => go.openTab(state, state.tab, go.viewAfter(state, directionOf(which))),
      },
      {
        keys: ['tab'],
        help: 'After typing file:NAME, its diffs and prompts',
        hint: 'diffs and prompts',
        runsWhileLoading: true,
        applies: (state) => Boolean(go.searchedFile(state)),
        run: go.openFileHistory,
      },
      {
        keys: ['esc', 'h', 'left'],
        help: 'Up one level',
        hint: 'back',
        runsWhileLoading: true,
        applies: (state) => state.stack.length > 1 || state.tab > 0,
        run: go.goBack,
      },
      {
        keys: TABS.map((_, index) => String(index + 1)),
        help: TABS.map(({name}) => name).join(', '),
        runsWhileLoading: true,
        run: go.chooseTab,
      },
      {
        keys: ['.'],
        help: 'Scope of every tab: repository, dates, client',
        hint: 'scope',
        runsWhileLoading: true,
        run: openScopePicker,
      },
      {
        keys: ['w'],
        help: 'The next session that needs you',
        hint: (state) => (state.tab > 0 && stoppedSessions(state).length > 0 ? 'needs you' : undefined),
        runsWhileLoading: true,
        run: nextStoppedSession,
      },
      {
        keys: ['W'],
        help: "The week's note; y copies it",
        runsWhileLoading: true,
        run: (state) => go.openReport(state, WEEK),
      },
      {keys: ['!'], help: 'Files that could not be read', run: (state) => push(state, pageScreen(problemsPage(state)))},
    ],
  },
  {
    title: 'Move',
    bindings: [
      {
        keys: ['j', 'k', 'down', 'up'],
        help: 'Down, up',
        run: (state, which) => go.moveCursor(state, (pane) => step(pane, directionOf(which))),
      },
      {keys: ['ctrl+d', 'ctrl+u'], help: 'Half a page down, up', run: pageBy(0.5)},
      {keys: ['pagedown', 'pageup'], help: 'A page down, up', run: pageBy(0.95)},
      {
        keys: ['g', 'G', 'home', 'end'],
        help: 'Start, end; the end follows new rows',
        run: (state, which) => go.moveToEdge(state, directionOf(which + 1)),
      },
      {
        keys: ['f'],
        help: 'Find text in this pane',
        hint: 'find',
        applies: on('timeline', 'side', 'page', 'sessions'),
        run: (state) => ({...withTop(state, {...topOf(state), find: ''}), isFinding: true}),
      },
      {keys: ['n', 'N'], help: 'Next, previous match', run: (state, which) => findNext(state, directionOf(which))},
    ],
  },
  {
    title: 'Session list',
    bindings: within(on('sessions'), [
      {keys: ['s'], help: 'Sort, or group by repository', hint: 'sort', run: (state) => openModeMenu(state, 'Sort')},
      {keys: ['d'], help: 'Group by day', run: (state) => ({...state, groupsByDay: !state.groupsByDay})},
      {
        keys: ['a'],
        help: 'Also sessions in which nothing happened',
        run: (state) => ({...state, showsAll: !state.showsAll}),
      },
    ]),
  },
  {
    title: 'Timeline',
    bindings: within(on('timeline'), [
      {
        keys: ['v'],
        help: 'Reading mode: every row in full',
        hint: 'read',
        run: (state) => ({...state, isReading: !state.isReading}),
      },
      {
        keys: ['s'],
        help: 'Filter by kind',
        hint: 'filter',
        run: (state) => openModeMenu(state, 'Show', (chosen, mode) => changeView(chosen, () => ({mode}))),
      },
      {
        keys: ['a'],
        help: 'Also bookkeeping records',
        run: (state) => changeView(state, ({showsHidden}) => ({showsHidden: !showsHidden})),
      },
      {keys: ['i'], help: "Detail, also of a subagent's call", run: openDetail},
      {
        keys: ['z', 'Z'],
        help: 'Fold this turn, all turns',
        hint: 'fold',
        run: (state, which) => (which ? foldAllTurns : foldTurn)(state),
      },
      {
        keys: ['x', 'X'],
        help: 'Fold these hooks or records, all of them',
        run: (state, which) => (which ? foldAllCalls : foldCall)(state),
      },
      jump(['p', 'P'], 'prompt', ({kind}) => kind === 'prompt', 'prompt'),
      jump(['e', 'E'], 'error', isError, 'error'),
      jump(['b', 'B'], 'block', isBlock),
      jump([']', '['], 'subagent', (row) => agentIdsOf(row).length > 0),
    ]),
  },
  {
    title: 'This session',
    bindings: within(on('sessions', 'timeline', 'side'), [
      openSessionPage('S', 'Summary', 'Summary: what it left behind'),
      openSessionPage('C', 'Context', 'What fills its context'),
      openSessionPage('A', 'Subagents', 'Subagent tree'),
      openSessionPage('T', 'Turns', 'Turns: cost, context, waterfall'),
      openSessionPage('F', 'Files', 'Files changed'),
      {keys: ['L'], help: 'Its plan, in place of the hooks', run: go.togglePlanPane},
      {
        keys: ['t'],
        help: 'Jump to its tmux pane',
        hint: (state) => liveOf(state).get(layoutOf(state).sessionId ?? '')?.tmuxPane && 'tmux pane',
        run: jumpToPane,
      },
      {keys: ['u'], help: 'The session that it was forked from', run: openOriginal},
    ]),
  },
  {
    title: 'Reports',
    bindings: [
      {
        keys: ['s'],
        help: 'Choose an order or a filter',
        hint: modeHint,
        applies: (state) =>
          on('page', 'side')(state) &&
          (layoutOf(state).focused.isLoading || (layoutOf(state).focused.modes?.length ?? 0) > 1),
        run: (state) => openModeMenu(state, 'View'),
      },
    ],
  },
  {
    title: 'Display',
    bindings: [
      {
        keys: ['+'],
        help: 'Zoom this pane, or show all again',
        hint: ({isZoomed}) => (isZoomed ? 'unzoom' : undefined),
        run: (state) => ({...state, isZoomed: !state.isZoomed}),
      },
      {keys: ['H'], help: 'Hide or show the hooks pane', run: go.toggleHooksPane},
      toggle('m', 'usesMouse', 'Mouse off or on', 'Mouse on', 'Mouse off: the terminal selects text'),
      toggle('M', 'ringsBell', 'Bell on or off', 'Bell on: it rings when a session needs you', 'Bell off'),
    ],
  },
  {
    title: 'Act',
    bindings: [
      {keys: ['y'], help: "Copy the command, the file's content or the text", hint: 'copy', run: copyText},
      {keys: ['O'], help: "Copy a call's or a hook's output", run: copyOutput},
      {keys: ['Y'], help: "Copy the session's id", run: copyId},
      {keys: ['c'], help: "Copy the log's path", run: copyPath},
      {keys: ['o'], help: 'Open the log line in $EDITOR', run: edit},
      {keys: ['r', 'R'], help: 'Resume, fork in its client', run: (state, which) => proposeResume(state, which > 0)},
      {keys: ['ctrl+z'], help: 'Suspend', runsWhileLoading: true, run: (state) => perform(state, {type: 'suspend'})},
      {keys: ['?'], help: 'List every key', hint: 'help', runsWhileLoading: true, run: openHelp},
      {
        keys: ['q', 'ctrl+c'],
        help: 'Quit',
        hint: 'quit',
        runsWhileLoading: true,
        run: (state) => perform(state, {type: 'quit'}),
      },
    ],
  },
];

export const KEY_HELP: readonly KeyHelp[] = [
  ...KEY_GROUPS,
  {title: 'In a menu', bindings: MENU_HELP},
  {title: 'While typing', bindings: EDITING_KEYS},
  {title: 'Mouse', bindings: MOUSE_HELP},
];

const HELP = helpPage([...KEY_HELP, MARK_HELP]);
const BINDINGS = KEY_GROUPS.flatMap(({bindings}) => bindings);

export const activeBindings = (state: State): Binding[] => BINDINGS.filter(({applies}) => applies?.(state) ?? true);

export const bindingFor = (state: State, key: string): Binding | undefined =>
  BINDINGS.find(({keys, applies}) => keys.includes(key) && (applies?.(state) ?? true));
