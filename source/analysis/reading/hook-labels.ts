import {memoised} from '../../base/memo.js';
import {safeLine} from '../../base/text/terminal-text.js';
import {type HookRun} from '../../session/hooks/hook-run.js';
import {scriptLabel, scriptName} from '../../session/hooks/script-name.js';
import {type Session} from '../../session/model.js';

/** What is kept of an opening that several commands share. */
const KEPT_OPENING = 16;
const LONG_SHARED_OPENING = 36;
const SHORT_LABEL = 56;

const wholeLabel = ({command = '', isSelfReported}: HookRun, project: string | undefined): string =>
  !command || isSelfReported ? command : scriptLabel(scriptName(command, project), command);

function sharedLength(a: string, b = ''): number {
  let length = 0;
  while (length < a.length && a[length] === b[length]) length++;
  return length;
}

/** A long label, without most of the opening that it shares with another. */
function distinctLabel(label: string, shared: number): string {
  if (label.length <= SHORT_LABEL || shared < LONG_SHARED_OPENING) return label;
  const wordStart = Math.max(label.lastIndexOf(' ', shared - 1) + 1, shared - KEPT_OPENING);
  return `${label.slice(0, KEPT_OPENING).trimEnd()}… ${label.slice(wordStart)}`;
}

const labelsOf = memoised(({hookRuns, project}: Session) => {
  // Sorted, so that the label that shares the most with each is next to it.
  const labels = [...new Set(hookRuns.map((run) => wholeLabel(run, project)))].sort();
  return new Map(
    labels.map((label, index) => {
      const shared = Math.max(sharedLength(label, labels[index - 1]), sharedLength(label, labels[index + 1]));
      return [label, distinctLabel(label, shared)];
    }),
  );
});

/** A run's script or command as one safe line, which keeps the part that tells it from the session's other hooks. */
export function hookScriptOf(run: HookRun, session: Session): string {
  const label = wholeLabel(run, session.project);
  return safeLine(labelsOf(session).get(label) ?? label, 150);
}
