import {type Node} from 'jsonc-parser';
import {OBSERVED_EVENTS} from '../events.js';
import {isHookCommand} from './hook-command.js';
import {appendMember, itemsOf, removeMember, replaceValue, rootOf, valueAt} from './json-edits.js';

/** Claude Code would otherwise wait ten minutes for a recorder on a disk that hangs. */
const TIMEOUT_SECONDS = 30;

const hooksOf = (text: string): Node | undefined => valueAt(rootOf(text), 'hooks');
const commandOf = (handler: Node): Node => valueAt(handler, 'command')!;

const recordersIn = (groups: Node | undefined): Node[] =>
  itemsOf(groups)
    .flatMap((group) => itemsOf(valueAt(group, 'hooks')))
    .filter((handler) => isHookCommand(valueAt(handler, 'command')?.value));

function allRecorders(text: string): Node[] {
  const hooks = text.trim() ? hooksOf(text) : undefined;
  return hooks?.type === 'object' ? hooks.children!.flatMap(({children}) => recordersIn(children![1])) : [];
}

export const recorderCommands = (text: string): string[] =>
  allRecorders(text).map((handler) => commandOf(handler).value as string);

function withEvent(text: string, event: string, command: string): string {
  const hooks = hooksOf(text)!;
  const groups = valueAt(hooks, event);
  if (recordersIn(groups).length > 0) return text;
  // One line for each event, so that the whole change can be read before agreeing to it.
  const group = `{"hooks": [{"type": "command", "command": ${JSON.stringify(command)}, "timeout": ${TIMEOUT_SECONDS}}]}`;
  return groups ? appendMember(text, groups, group) : appendMember(text, hooks, `"${event}": [${group}]`);
}

/** Valid settings, with `command` as the recorder on every observed event. */
export function withRecorder(settings: string, command: string): string {
  let text = settings.trim() ? settings : '{}\n';
  // From the end, so that the earlier offsets stay true.
  for (const node of allRecorders(text).map(commandOf).reverse()) {
    if (node.value !== command) text = replaceValue(text, node, JSON.stringify(command));
  }
  if (!hooksOf(text)) text = appendMember(text, rootOf(text), '"hooks": {}');
  for (const event of OBSERVED_EVENTS) text = withEvent(text, event, command);
  return text;
}

/** The handler, or the group, event or `hooks` that holds nothing else. */
function outermostEmptied(handler: Node): Node {
  const group = handler.parent!.parent!.parent!;
  const event = group.parent!.parent!;
  const hooks = event.parent!.parent!;
  return [handler, group, event].find((member) => member.parent!.children!.length > 1) ?? hooks;
}

export function withoutRecorder(settings: string): string {
  let text = settings;
  for (let found = allRecorders(text).at(-1); found; found = allRecorders(text).at(-1)) {
    text = removeMember(text, outermostEmptied(found));
  }
  return text;
}
