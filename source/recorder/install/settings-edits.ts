import {getNodeValue, type Node} from 'jsonc-parser';
import {type JsonObject} from '../../base/files/json.js';
import {recorderCall, type RecorderCall} from '../../formats/hooks/recorder-command.js';
import {type Recording} from '../../formats/recording.js';
import {appendMember, itemsOf, removeMember, replaceValue, rootOf, valueAt} from './json-edits.js';

const hooksOf = (text: string): Node | undefined => valueAt(rootOf(text), 'hooks');

const callOf = (handler: Node): RecorderCall | undefined =>
  handler.type === 'object' ? recorderCall(getNodeValue(handler) as JsonObject) : undefined;

const recordersIn = (groups: Node | undefined): Node[] =>
  itemsOf(groups)
    .flatMap((group) => itemsOf(valueAt(group, 'hooks')))
    .filter(callOf);

function allRecorders(text: string): Node[] {
  const hooks = text.trim() ? hooksOf(text) : undefined;
  return hooks?.type === 'object' ? hooks.children!.flatMap(({children}) => recordersIn(children![1])) : [];
}

export const recorderCalls = (text: string): RecorderCall[] => allRecorders(text).map((handler) => callOf(handler)!);

// One line for each event, so that the whole change can be read before agreeing to it.
const inOneLine = (value: unknown): string =>
  JSON.stringify(value, null, 1).replace(/(,?)\n */g, (_, comma) => comma && ', ');

/** The handler with another command. Its other fields, such as a timeout that the user chose, stay. */
function withCommand(text: string, handler: Node, {command, args}: JsonObject): string {
  const fields = getNodeValue(handler) as JsonObject;
  const changed = inOneLine({...fields, command, args});
  return changed === inOneLine(fields) ? text : replaceValue(text, handler, changed);
}

function withEvent(text: string, event: string, handler: JsonObject): string {
  const hooks = hooksOf(text)!;
  const groups = valueAt(hooks, event);
  if (recordersIn(groups).length > 0) return text;
  const group = inOneLine({hooks: [{type: 'command', ...handler}]});
  return groups ? appendMember(text, groups, group) : appendMember(text, hooks, `"${event}": [${group}]`);
}

/** Valid settings, in which the recorder runs with `args` on each of the client's events. */
export function withRecorder(settings: string, {events, handler}: Recording, args: readonly string[]): string {
  let text = settings.trim() ? settings : '{}\n';
  // From the end, so that the earlier offsets stay true.
  for (const node of allRecorders(text).reverse()) text = withCommand(text, node, handler(args, ''));
  if (!hooksOf(text)) text = appendMember(text, rootOf(text), '"hooks": {}');
  for (const event of events) text = withEvent(text, event, handler(args, event));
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
