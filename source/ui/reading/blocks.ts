import {partsOfText, type Parts} from '../../analysis/reading/parts.js';
import {describeError} from '../../base/input-error.js';
import {plural} from '../../base/text/format.js';
import {safeLine} from '../../base/text/terminal-text.js';
import {bold, span, type Line, type Tone} from '../line.js';
import {type Destination, type Item, type Page} from '../page.js';
import {plain, wrap, type Draw} from './wrap.js';

export type Passage = {
  readonly title?: string;
  readonly parts: Parts;
  readonly draw: Draw;
  /** How many of its lines reading mode shows. */
  readonly brief: number;
};

export type Link = {readonly line: Line; readonly open: () => Destination};

/** A row's content before a width is known. */
export type Block = Passage | Link;

type PassageOptions = {readonly title?: string; readonly brief?: number};

/** No block for no text, so that a field that is absent leaves no heading. */
export function passage(text: string | Parts | undefined, draw: Draw, options: PassageOptions = {}): Passage[] {
  if (!text) return [];
  return [{brief: 0, ...options, draw, parts: typeof text === 'string' ? partsOfText(text) : text}];
}

export const remark = (text: string | false | undefined, tone: Tone = 'muted'): Passage[] =>
  passage(text || undefined, plain(tone));

const titleLines = (title: string, width: number): Line[] => wrap([bold(safeLine(title), 'accent')], width);

/** A spilled file can go while its page is open. */
function partLines({parts, draw}: Passage, index: number, width: number): Line[] {
  try {
    return draw(parts.at(index), width);
  } catch (error) {
    return plain('bad')(`This part cannot be read: ${describeError(error)}`, width);
  }
}

const partPage = (text: Passage, index: number): Page => ({
  title: `part ${index + 1} of ${text.parts.count}`,
  load: async () => ({layout: (width) => ({items: partLines(text, index, width).map((line) => ({line}))})}),
});

function partIndexPage(text: Passage): Page {
  const items = Array.from({length: text.parts.count - 1}, (_, later): Item => {
    const index = later + 1;
    const opening = (): Line => partLines({...text, draw: (part) => [[span(safeLine(part, 200))]]}, index, 200)[0]!;
    return {
      key: String(index),
      line: () => [span(`part ${index + 1}  `, 'accent'), ...opening()],
      open: () => ({page: partPage(text, index)}),
    };
  });
  return {title: 'the rest', load: async () => ({layout: () => ({items})})};
}

function passageItems(text: Passage, width: number): Item[] {
  const items: Item[] = partLines(text, 0, width).map((line) => ({line}));
  const later = text.parts.count - 1;
  if (later > 0) {
    items.push({
      line: [span(`→ This text goes on for ${plural(later, 'more part')}`, 'warning')],
      open: () => ({page: later === 1 ? partPage(text, 1) : partIndexPage(text)}),
    });
  }
  return items;
}

/** Blocks in full. A long text shows its first part, then a row that opens the others. */
export const blockItems = (blocks: readonly Block[], width: number): Item[] =>
  blocks.flatMap((block, index): Item[] => {
    if ('line' in block) return [block];
    const heading: Line[] =
      block.title === undefined ? [] : [...(index > 0 ? [[]] : []), ...titleLines(block.title, width)];
    return [...heading.map((line) => ({line})), ...passageItems(block, width)];
  });
