import Fuse from 'fuse.js/basic';
import {matchesProject, projectName, type Range, type Selection} from '../../analysis/selection.js';
import {type SessionSummary} from '../../analysis/summary.js';
import {plural} from '../../base/text/format.js';
import {formatOf} from '../../formats/formats.js';
import {rememberLast} from '../panes/content.js';
import {layoutOf} from '../panes/layout.js';
import {namedRanges, rangeName, typedRange} from './date-ranges.js';
import {listedSessions} from './listed.js';
import {pageScreen} from './screens.js';
import {listedSummary, type MenuChoice, type Screen, type State} from './state.js';

/** The list's cursor keeps its session where that is still in scope, and otherwise goes to the top. */
function positionInScope(state: State, {position}: Screen, selection: Selection): Screen['position'] {
  const sessions = listedSessions({...state, selection});
  return !(sessions instanceof Error) && sessions.some(({id}) => id === position?.key) ? position : undefined;
}

/** Puts every tab in a new scope. What was opened from a report belongs to the old scope, so it is closed. */
export function withScope(state: State, selection: Selection): State {
  const root = state.stack[0]!;
  const listStack = state.tab === 0 ? root : state.listStack[0]!;
  const list = {...listStack, position: positionInScope(state, listStack, selection)};
  const first: Screen = root.kind === 'page' ? {...pageScreen(root.page, selection), mode: root.mode} : list;
  return {...state, selection, listStack: [list], stack: [first]};
}

const narrowing = (label: string, change: Selection, note?: string, isCurrent?: boolean): MenuChoice => ({
  label,
  note,
  isCurrent,
  apply: (state) => withScope(state, {...state.selection, ...change}),
});

const ANY_PLACE = {project: undefined, repository: undefined, session: undefined};

const dates = (label: string, {since, until}: Range, selection: Selection): MenuChoice =>
  narrowing(label, {since, until}, rangeName({since, until}), since === selection.since && until === selection.until);

/** The working folder's first, else the selected session's; then the most recently used. */
function repositoryChoices(state: State, sessions: readonly SessionSummary[], selected?: SessionSummary): MenuChoice[] {
  const groups = [...Map.groupBy(sessions, ({repository}) => repository)].flatMap(([repository, {length}]) =>
    repository ? [{repository, count: length}] : [],
  );
  const here = sessions.find(
    ({project}) =>
      project && matchesProject(project, state.workingFolder) && matchesProject(state.workingFolder, project),
  );
  const first = (here ?? selected)?.repository;
  const names = Map.groupBy(groups, ({repository}) => projectName(repository));
  return groups
    .sort((a, b) => Number(b.repository === first) - Number(a.repository === first))
    .map(({repository, count}) => {
      const name = projectName(repository);
      const label = names.get(name)!.length > 1 ? `${name} (${repository})` : name;
      const isCurrent = repository === state.selection.repository;
      return narrowing(label, {...ANY_PLACE, repository}, plural(count, 'session'), isCurrent);
    });
}

function clientChoices({selection}: State, sessions: readonly SessionSummary[]): MenuChoice[] {
  const clients = [...Map.groupBy(sessions, ({client}) => client)];
  const choices = clients.map(([client, {length}]) =>
    narrowing(formatOf(client).title, {client}, plural(length, 'session'), client === selection.client),
  );
  return [
    ...(selection.client ? [narrowing('All clients', {client: undefined})] : []),
    ...(clients.length > 1 ? choices : []),
  ];
}

/** Dates that are shown before the long list of repositories. */
const COMMON_RANGES = 3;

function scopeChoices(state: State): MenuChoice[] {
  const {selection} = state;
  const sessions = state.status?.sessions.filter(({isListed}) => isListed) ?? [];
  const selected = listedSummary(
    state,
    layoutOf(state.tab === 0 ? state : {...state, stack: state.listStack}).sessionId,
  );
  const repositories = repositoryChoices(state, sessions, selected);
  const ranges = namedRanges(state.now).map(([name, range]) => dates(name, range, selection));
  const isPlaced = Boolean(selection.project ?? selection.repository ?? selection.session);
  const isDated = rangeName(selection) !== undefined;
  const everything: MenuChoice = {label: 'Everything', note: 'no scope', apply: (next) => withScope(next, {})};
  return [
    ...(isPlaced ? [narrowing('All repositories', ANY_PLACE)] : []),
    ...repositories.slice(0, 1),
    ...(selected ? [narrowing('This session', {...ANY_PLACE, session: selected.id}, selected.title)] : []),
    ...(isDated ? [dates('All time', {}, selection)] : []),
    ...(isDated && isPlaced ? [everything] : []),
    ...ranges.slice(0, COMMON_RANGES),
    ...clientChoices(state, sessions),
    ...repositories.slice(1),
    ...ranges.slice(COMMON_RANGES),
  ];
}

export function openScopePicker(state: State): State {
  const choices = scopeChoices(state);
  const fuse = new Fuse(choices, {keys: ['label'], threshold: 0.4, ignoreLocation: true});
  const choicesFor = rememberLast((query: string): readonly MenuChoice[] => {
    if (!query.trim()) return choices;
    const range = typedRange(query);
    const found = fuse.search(query.trim()).map(({item}) => item);
    return range ? [dates(query, range, state.selection), ...found] : found;
  });
  return {...state, menu: {title: 'Scope', choicesFor, query: '', cursor: 0}};
}
