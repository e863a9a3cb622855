import {common, createLowlight} from 'lowlight';
import {span, type Span, type Tone} from '../line.js';
import {withinTimeLimit} from './time-limit.js';
import {hang, readable, splitLines, wrap, type Draw} from './wrap.js';

const lowlight = createLowlight(common);
lowlight.registerAlias({json: ['jsonl', 'ipynb'], xml: ['vue', 'svelte']});

type Node = ReturnType<typeof lowlight.highlight>['children'][number];

const SCOPES: ReadonlyArray<readonly [Tone, string]> = [
  ['keyword', 'keyword doctag name selector-tag section'],
  ['good', 'string regexp addition'],
  ['muted', 'comment quote meta'],
  ['warning', 'number literal symbol bullet'],
  ['accent', 'title attr attribute selector-class selector-id'],
  ['code', 'type built_in variable template-variable subst code'],
  ['bad', 'deletion'],
];
const tones = new Map(SCOPES.flatMap(([tone, names]) => names.split(' ').map((name) => [`hljs-${name}`, tone])));

function spansOf(node: Node, outer?: Tone): Span[] {
  if (node.type === 'text') return [span(node.value, outer)];
  if (node.type !== 'element') return [];
  const [scope = ''] = node.properties['className'] as string[];
  return node.children.flatMap((child) => spansOf(child, tones.get(scope) ?? outer));
}

/** A language's name as the highlighter may know it: a file's extension, else its whole name. */
export const languageOf = (file: string): string =>
  file
    .slice(-40)
    .split(/[./\\]/)
    .at(-1)!
    .toLowerCase();

/** Highlighted where the language is known. It is never guessed. */
function highlighted(language: string, source: string, unknownTone?: Tone): Span[] {
  const tree = lowlight.registered(language) && withinTimeLimit(() => lowlight.highlight(language, source));
  return tree ? tree.children.flatMap((node) => spansOf(node)) : [span(source, unknownTone)];
}

export const code =
  (language: string, unknownTone?: Tone): Draw =>
  (text, width) =>
    wrap(highlighted(language, readable(text).trimEnd(), unknownTone), width);

/** A file as the Read tool gives it: each line behind its number and an arrow or a tab. */
export const numberedCode =
  (language: string): Draw =>
  (text, width) => {
    const lines = text
      .trimEnd()
      .split(/\r?\n/)
      .map((line) => {
        const [lead = '', number = ''] = /^ {0,6}(\d{1,7})(?:[→\t]|$)/.exec(line) ?? [];
        return {number, source: readable(line.slice(lead.length)).replaceAll('\n', ' ')};
      });
    const cells = lines.reduce((most, {number}) => Math.max(most, number.length), 0);
    const spans = highlighted(language, lines.map(({source}) => source).join('\n'));
    return splitLines(spans).flatMap((line, index) => {
      const gutter = cells > 0 ? `${lines[index]!.number.padStart(cells)}  ` : '';
      return hang(span(gutter, 'muted'), width, (room) => wrap(line, room));
    });
  };

/** Lines whose openings, where they match `key`, are picked out. */
export const keyed =
  (key: RegExp, tone: Tone): Draw =>
  (text, width) =>
    readable(text)
      .trimEnd()
      .split('\n')
      .flatMap((line) => {
        const opening = key.exec(line)?.[0] ?? '';
        return wrap([span(opening, tone), span(line.slice(opening.length))], width);
      });

/** Indented JSON. A part of a longer text need not be valid. */
export const json = keyed(/^ +"[^"]{0,200}":/, 'accent');
