// Edits that touch no other byte, and undo each other. jsonc-parser's own `modify` lays out the neighbouring lines anew.
import {parseTree, type Node} from 'jsonc-parser';

const endOf = (node: Node): number => node.offset + node.length;
const splice = (text: string, from: number, to: number, added = ''): string =>
  text.slice(0, from) + added + text.slice(to);

export const rootOf = (text: string): Node => parseTree(text)!;

/** The last of that name, which is the one that `JSON.parse` keeps. */
export const valueAt = (object: Node | undefined, key: string): Node | undefined =>
  object?.type === 'object'
    ? object.children!.findLast(({children}) => children![0]!.value === key)?.children![1]
    : undefined;

export const itemsOf = (list: Node | undefined): Node[] => (list?.type === 'array' ? list.children! : []);

export const replaceValue = (text: string, node: Node, json: string): string =>
  splice(text, node.offset, endOf(node), json);

/** Adds a last member to an object or a list, on a line of its own unless its siblings share one. */
export function appendMember(text: string, container: Node, member: string): string {
  const newline = text.includes('\r\n') ? '\r\n' : '\n';
  const lineBreakBefore = (node: Node): string =>
    newline + /^[ \t]*/.exec(text.slice(text.lastIndexOf('\n', node.offset) + 1, node.offset))![0];
  const last = container.children!.at(-1);
  if (last) {
    const isOneLine = !text.slice(container.offset, last.offset).includes('\n');
    return splice(text, endOf(last), endOf(last), `,${isOneLine ? ' ' : lineBreakBefore(last)}${member}`);
  }
  const step = /\n([ \t]+)"/.exec(text)?.[1] ?? '  ';
  const outer = lineBreakBefore(container);
  return splice(text, container.offset + 1, endOf(container) - 1, outer + step + member + outer);
}

/** Removes an item of a list or a property of an object, with its comma. */
export function removeMember(text: string, member: Node): string {
  const container = member.parent!;
  const position = container.children!.indexOf(member);
  const [before, after] = [container.children![position - 1], container.children![position + 1]];
  if (before) return splice(text, endOf(before), endOf(member));
  return after ? splice(text, member.offset, after.offset) : splice(text, container.offset + 1, endOf(container) - 1);
}
