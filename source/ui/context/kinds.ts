import {formatCount} from '../../base/text/format.js';
import {PART_KINDS, type PartKind} from '../../formats/sent.js';
import {span, type Line, type Span, type Tone} from '../line.js';

/** Neighbours in the chart differ in fill as well as in colour, so that it can be read without colour. */
const LOOKS: Readonly<Record<PartKind, readonly [fill: string, tone: Tone]>> = {
  system: ['█', 'inferred'],
  tools: ['▓', 'tool'],
  mcp: ['▒', 'agent'],
  skills: ['█', 'good'],
  instructions: ['▓', 'warning'],
  hook: ['▒', 'hook'],
  prompt: ['█', 'bad'],
  reply: ['▓', 'keyword'],
  result: ['█', 'accent'],
  other: ['░', 'muted'],
};

export const swatch = (kind: PartKind, cells = 1): Span => span(LOOKS[kind][0].repeat(cells), LOOKS[kind][1]);
export const toneOf = (kind: PartKind): Tone => LOOKS[kind][1];
export const kindLabel = (kind: PartKind): Line => [swatch(kind), span(` ${kind}`)];

/** The kinds that are present, with their tokens, on as many lines as they need. */
export function legend(byKind: readonly number[], width: number): Line[] {
  const lines: Span[][] = [];
  let room = 0;
  for (const [index, kind] of PART_KINDS.entries()) {
    if (!byKind[index]) continue;
    const text = ` ${kind} ${formatCount(byKind[index])}  `;
    if (text.length - 1 > room) {
      lines.push([]);
      room = width;
    }
    lines.at(-1)!.push(swatch(kind), span(text));
    room -= text.length + 1;
  }
  return lines;
}
