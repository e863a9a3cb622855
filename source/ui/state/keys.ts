import {type Row} from '../../session/model.js';
import {sessionPage, TAB_NAMES, type SessionPageName} from '../pages.js';
import {helpPage, problemsPage, type KeyHelp} from '../panes/about-pages.js';
import {layoutOf} from '../panes/layout.js';
import {agentsOf, isBlock, isError} from '../panes/timeline-entries.js';
import {copyId, copyPath, copyText, edit, perform, proposeResume} from './acting.js';
import {findNext} from './find.js';
import {leap, step} from './list.js';
import {MOUSE_HELP} from './mouse.js';
import * as go from './navigation.js';
import {pageScreen} from './screens.js';
import {push, topOf, wholeSessionOf, withTop, type ScreenKind, type State} from './state.js';
import {foldAllCalls, foldAllTurns, foldCall, foldTurn, openDetail, reshape, seek} from './timeline-moves.js';
import {EDITING_KEYS} from './typing.js';

export type Binding = {
  readonly keys: readonly string[];
  readonly help: string;
  /** Its word in the footer. */
  readonly hint?: string | ((state: State) => string | undefined);
  readonly applies?: (state: State) => boolean;
  /** Runs at once, even while the pane's rows are being read. */
  readonly isUrgent?: boolean;
  /** Given which of its keys was pressed, from 0. */
  readonly run: (state: State, which: number) => State;
};

type KeyGroup = {readonly title: string; readonly bindings: readonly Binding[]};

const on =
  (...kinds: ScreenKind[]) =>
  (state: State): boolean =>
    kinds.includes(topOf(state).kind);

const within = (applies: Binding['applies'], bindings: readonly Binding[]): Binding[] =>
  bindings.map((binding) => ({...binding, applies}));

/** Of a pair of keys, the first goes forward and the second back. */
const directionOf = (which: number): 1 | -1 => (which % 2 === 0 ? 1 : -1);

const leapBy =
  (share: number): Binding['run'] =>
  (state, which) =>
    go.moveCursor(state, (pane) => leap(pane, directionOf(which) * Math.ceil(pane.height * share)));

const jump = (keys: readonly string[], what: string, passes: (row: Row) => boolean, hint?: string): Binding => ({
  keys,
  hint,
  help: `Next, previous ${what}`,
  run: (state, which) => seek(state, directionOf(which), passes) ?? go.say(state, `No ${what} in this timeline`),
});

const openSessionPage = (key: string, name: SessionPageName, help: string): Binding => ({
  keys: [key],
  help,
  hint: name.toLowerCase(),
  run(state) {
    const {sessionId} = layoutOf(state);
    if (sessionId === undefined) return state;
    return go.openScreen(state, pageScreen(sessionPage(name, sessionId, wholeSessionOf(state, sessionId))));
  },
});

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
        isUrgent: true,
        run: (state) => go.openScreen(state, {kind: 'search', mode: 0, query: ''}),
      },
      {keys: ['enter', 'l', 'right'], help: 'Open a session, subagent or row', hint: 'open', run: go.openItem},
      {
        keys: ['tab', 'shift+tab'],
        help: 'Next, previous pane',
        hint: 'pane',
        applies: on('sessions', 'timeline', 'hooks'),
        run: (state, which) => go.nextPane(state, directionOf(which)),
      },
      {
        keys: ['esc', 'h', 'left'],
        help: 'Up one level',
        hint: 'back',
        isUrgent: true,
        applies: (state) => state.stack.length > 1 || state.tab > 0,
        run: go.goBack,
      },
      {
        keys: TAB_NAMES.map((_, index) => String(index + 1)),
        help: TAB_NAMES.join(', '),
        isUrgent: true,
        run: go.openTab,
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
      {keys: ['ctrl+d', 'ctrl+u'], help: 'Half a page down, up', run: leapBy(0.5)},
      {keys: ['pagedown', 'pageup'], help: 'A page down, up', run: leapBy(0.95)},
      {
        keys: ['g', 'G', 'home', 'end'],
        help: 'Start, end; the end follows new rows',
        run: (state, which) => go.moveToEdge(state, directionOf(which + 1)),
      },
      {
        keys: ['f'],
        help: 'Find text in this pane',
        hint: 'find',
        applies: on('timeline', 'hooks', 'page', 'sessions'),
        run: (state) => ({...withTop(state, {...topOf(state), find: ''}), isFinding: true}),
      },
      {keys: ['n', 'N'], help: 'Next, previous match', run: (state, which) => findNext(state, directionOf(which))},
    ],
  },
  {
    title: 'Session list',
    bindings: within(on('sessions'), [
      {keys: ['s'], help: 'Sort by time, cost, calls, hook runs, length', hint: 'sort', run: go.nextMode},
      {keys: ['.'], help: 'Only the current project', hint: 'project', run: go.toggleProject},
      {keys: ['d'], help: 'Group by day', run: (state) => ({...state, groupsByDay: !state.groupsByDay})},
      {keys: ['a'], help: 'Also sessions with no prompt', run: (state) => ({...state, showsAll: !state.showsAll})},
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
        run: (state) => reshape(state, ({mode}) => ({mode: mode + 1})),
      },
      {
        keys: ['a'],
        help: 'Also bookkeeping records',
        run: (state) => reshape(state, ({showsHidden}) => ({showsHidden: !showsHidden})),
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
        help: "Fold this call's hooks, all calls'",
        run: (state, which) => (which ? foldAllCalls : foldCall)(state),
      },
      jump(['p', 'P'], 'prompt', ({kind}) => kind === 'prompt', 'prompt'),
      jump(['e', 'E'], 'error', isError, 'error'),
      jump(['b', 'B'], 'block', isBlock),
      jump([']', '['], 'subagent', (row) => agentsOf(row).length > 0),
    ]),
  },
  {
    title: 'This session',
    bindings: within(on('sessions', 'timeline', 'hooks'), [
      openSessionPage('A', 'Subagents', 'Subagent tree'),
      openSessionPage('T', 'Turns', 'Turns: cost, context, waterfall'),
      openSessionPage('F', 'Files', 'Files changed'),
    ]),
  },
  {
    title: 'Reports',
    bindings: [
      {
        keys: ['s'],
        help: 'Next order or filter',
        hint: go.nextModeName,
        applies: (state) =>
          on('page', 'hooks')(state) &&
          (layoutOf(state).focused.isLoading || (layoutOf(state).focused.modes?.length ?? 0) > 1),
        run: go.nextMode,
      },
      {
        keys: ['.'],
        help: 'Everything, this project, this session',
        hint: 'scope',
        applies: ({tab, stack}) => tab > 0 && stack.length === 1,
        run: go.nextScope,
      },
    ],
  },
  {
    title: 'Act',
    bindings: [
      {keys: ['y'], help: "Copy the row's text", hint: 'copy', run: copyText},
      {keys: ['Y'], help: "Copy the session's id", run: copyId},
      {keys: ['c'], help: "Copy the log's path", run: copyPath},
      {keys: ['o'], help: 'Open the log line in $EDITOR', run: edit},
      {keys: ['r', 'R'], help: 'Resume, fork in Claude Code', run: (state, which) => proposeResume(state, which > 0)},
      {
        keys: ['m'],
        help: 'Mouse off or on',
        run: (state) =>
          go.say(
            {...state, usesMouse: !state.usesMouse},
            state.usesMouse ? 'Mouse off: the terminal selects text' : 'Mouse on',
            'accent',
          ),
      },
      {keys: ['ctrl+z'], help: 'Suspend', isUrgent: true, run: (state) => perform(state, {type: 'suspend'})},
      {keys: ['?'], help: 'List every key', hint: 'help', isUrgent: true, run: openHelp},
      {
        keys: ['q', 'ctrl+c'],
        help: 'Quit',
        hint: 'quit',
        isUrgent: true,
        run: (state) => perform(state, {type: 'quit'}),
      },
    ],
  },
];

export const KEY_HELP: readonly KeyHelp[] = [
  ...KEY_GROUPS,
  {title: 'While typing', bindings: EDITING_KEYS},
  {title: 'Mouse', bindings: MOUSE_HELP},
];

const HELP = helpPage(KEY_HELP);
const BINDINGS = KEY_GROUPS.flatMap(({bindings}) => bindings);

export const activeBindings = (state: State): Binding[] => BINDINGS.filter(({applies}) => applies?.(state) ?? true);

export const bindingFor = (state: State, key: string): Binding | undefined =>
  BINDINGS.find(({keys, applies}) => keys.includes(key) && (applies?.(state) ?? true));
