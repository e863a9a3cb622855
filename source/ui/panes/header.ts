import {sumOf} from '../../base/collections.js';
import {widthOf} from '../../base/text/terminal-text.js';
import {bold, lineText, span, spread, type Line, type Span} from '../line.js';
import {TABS} from '../pages.js';
import {liveOf, stoppedSessions} from '../state/listed.js';
import {type State} from '../state/state.js';
import {percent} from './content.js';
import {STATE_MARKS} from './session-lines.js';

type StatusPart = Span & {readonly short: string};

const ROOMY_COLUMNS = 120;
const TABS_WIDTH = sumOf(TABS, ({name}) => ` 1 ${name}`.length);

/** Counts of the live sessions in every scope, most urgent first. */
function liveCounts(state: State): StatusPart[] {
  const live = liveOf(state);
  const stopped = stoppedSessions(state);
  const waiting = stopped.filter(({id}) => live.get(id)!.state === 'waiting').length;
  const working = [...live.values()].filter((liveness) => liveness.state === 'working').length;
  const counts = [
    ['waiting', waiting, waiting === 1 ? 'needs you' : 'need you'],
    ['failed', stopped.length - waiting, 'failed'],
    ['working', working, 'working'],
  ] as const;
  return counts
    .filter(([, count]) => count > 0)
    .map(([name, count, words]) => ({
      text: `${STATE_MARKS[name].text} ${count} ${words}`,
      short: `${STATE_MARKS[name].text} ${count}`,
      tone: STATE_MARKS[name].tone,
      isBold: name !== 'working',
    }));
}

export const windowTitle = (state: State): string =>
  [...liveCounts(state).map(({text}) => text), 'observer-tui'].join(' · ');

/** In a narrow terminal only the most urgent count is given, and parts that would crowd out the tabs lose their words. */
function statusLine(state: State): Line {
  const {status, isDemo, columns} = state;
  const isRoomy = columns >= ROOMY_COLUMNS;
  const indexed = status?.progress === undefined ? undefined : percent(status.progress);
  const problems = status?.problems.length ?? 0;
  const parts = [
    ...liveCounts(state).slice(0, isRoomy ? undefined : 1),
    isDemo && {...bold(isRoomy ? 'synthetic demo' : 'demo', 'warning'), short: 'demo'},
    problems > 0 && {...span(`! ${problems} not read`, 'warning'), short: `!${problems}`},
    indexed && {...span(`indexing ${indexed}`, 'accent'), short: indexed},
  ].filter((part) => typeof part === 'object');
  const isShort = parts.length > 1 && parts.map(({text}) => text).join(' · ').length > columns - TABS_WIDTH - 2;
  return [
    ...parts.flatMap(({short, ...part}, index) => [
      span(index > 0 ? ' · ' : '', 'muted'),
      isShort ? {...part, text: short} : part,
    ]),
    span(isRoomy ? ' ' : ''),
  ];
}

/** To fit, tabs first move closer together, and then lose their names from the right. The open one keeps its name. */
function tabLines(state: State): Line[] {
  const room = state.columns - widthOf(lineText(statusLine(state))) - 1;
  const tabsWith = (named: number, gap: string): Line[] =>
    TABS.map(({name}, tab) =>
      tab === state.tab
        ? [bold(` ${tab + 1} ${name}${gap}`, 'accent')]
        : [span(` ${tab + 1}`, 'muted'), span(tab < named ? ` ${name}${gap}` : '')],
    );
  let tabs = tabsWith(TABS.length, ' ');
  for (let named = TABS.length; named >= 0 && lineText(tabs.flat()).length > room; named--) tabs = tabsWith(named, '');
  return tabs;
}

export const headerLine = (state: State): Line => spread(tabLines(state).flat(), statusLine(state), state.columns);

export function tabAt(state: State, x: number): number | undefined {
  let end = 0;
  const tab = tabLines(state).findIndex((line) => x < (end += lineText(line).length));
  return tab < 0 ? undefined : tab;
}
