import {plural} from '../../base/text/format.js';
import {widthOf} from '../../base/text/terminal-text.js';
import {bold, lineText, span, spread, type Line} from '../line.js';
import {TAB_NAMES} from '../pages.js';
import {type State} from '../state/state.js';
import {listedSessions} from './sessions.js';

function statusLine(state: State): Line {
  const {status, isDemo, columns} = state;
  const sessions = listedSessions(state);
  const progress = status?.progress;
  const problems = status?.problems.length ?? 0;
  const parts = [
    isDemo && bold(columns >= 100 ? 'synthetic demo' : 'demo', 'warning'),
    problems > 0 && span(columns >= 100 ? `! ${plural(problems, 'file')} not read` : `!${problems}`, 'warning'),
    status &&
      !(sessions instanceof Error) &&
      (columns >= 100 || progress === undefined) &&
      span(plural(sessions.length, 'session'), 'muted'),
    progress !== undefined && span(`indexing ${Math.floor(progress * 100)}%`, 'accent'),
  ].filter((part) => typeof part === 'object');
  return [...parts.flatMap((part, index) => (index > 0 ? [span(' · ', 'muted'), part] : [part])), span(' ')];
}

/** Tabs lose their names from the right until they fit; the open one keeps its own. */
function tabLines(state: State): Line[] {
  const room = state.columns - widthOf(lineText(statusLine(state))) - 1;
  for (let named = TAB_NAMES.length; ; named--) {
    const tabs = TAB_NAMES.map((name, tab) =>
      tab === state.tab
        ? [bold(` ${tab + 1} ${name} `, 'accent')]
        : [span(` ${tab + 1}`, 'muted'), span(tab < named ? ` ${name} ` : '')],
    );
    if (named === 0 || lineText(tabs.flat()).length <= room) return tabs;
  }
}

export const headerLine = (state: State): Line => spread(tabLines(state).flat(), statusLine(state), state.columns);

export function tabAt(state: State, x: number): number | undefined {
  let end = 0;
  const tab = tabLines(state).findIndex((line) => x < (end += lineText(line).length));
  return tab < 0 ? undefined : tab;
}
