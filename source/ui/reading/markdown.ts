import {Lexer, type MarkedToken, type Token, type Tokens} from 'marked';
import {span, type Line, type Span} from '../line.js';
import {code} from './code.js';
import {tableLines} from './markdown-table.js';
import {withinTimeLimit} from './time-limit.js';
import {hang, plain, readable, wrap, type Draw} from './wrap.js';

type Style = Omit<Span, 'text'>;

/** Lists and quotes nested until less room than this is left are shown as they were written. */
const NARROWEST = 12;
const QUOTE_BAR = span('│ ', 'muted');
const ENTITIES: Readonly<Record<string, string>> = {amp: '&', lt: '<', gt: '>', quot: '"', nbsp: ' '};

const unescaped = (text: string): string =>
  text.replace(/&(amp|lt|gt|quot|nbsp);/g, (_, name: string) => ENTITIES[name]!);

function inlineSpans(token: MarkedToken, style: Style): Span[] {
  switch (token.type) {
    case 'strong':
      return inline(token.tokens, {...style, isBold: true});
    case 'em':
      return inline(token.tokens, {...style, isItalic: true});
    case 'codespan':
      return [{...style, text: token.text, tone: 'code'}];
    case 'link': {
      const address = token.raw.startsWith('[') && token.href !== token.text ? ` (${token.href})` : '';
      return [...inline(token.tokens, {...style, tone: 'accent'}), span(address, 'muted')];
    }
    case 'image':
      return [span(`[image: ${token.text || token.href}]`, 'muted')];
    case 'br':
      return [span('\n')];
    case 'text':
    case 'escape':
      // The parser turns a reference such as `&#27;` into its character, which may be a control.
      return [{...style, text: readable(unescaped(token.text))}];
    case 'checkbox':
      return [];
    default:
      return [{...style, text: token.raw}];
  }
}

const inline = (tokens: readonly Token[], style: Style = {}): Span[] =>
  tokens.flatMap((token) => inlineSpans(token as MarkedToken, style));

function listLines({items, ordered, start}: Tokens.List, width: number): Line[] {
  const digits = String(Number(start) + items.length - 1).length;
  return items.flatMap(({task, checked, tokens}, index) => {
    const bullet = ordered ? `${String(Number(start) + index).padStart(digits)}. ` : task ? '' : '• ';
    const box = task ? `[${checked ? 'x' : ' '}] ` : '';
    return hang(span(bullet + box, 'muted'), width, (room) => blocks(tokens, room));
  });
}

function table({header, rows, align, raw}: Tokens.Table, width: number): Line[] {
  const cellCount = (line: string): number =>
    line
      .trim()
      .replace(/\\\||^\||\|$/g, '')
      .split('|').length;
  // The parser drops the cells of a row that has more than the header.
  if (raw.split('\n').some((line) => cellCount(line) > header.length)) return plain()(raw, width);
  const titles = header.map(({tokens}) => inline(tokens, {isBold: true}));
  return tableLines({header: titles, rows: rows.map((row) => row.map(({tokens}) => inline(tokens))), align}, width);
}

function blockLines(token: MarkedToken, width: number): Line[] {
  switch (token.type) {
    case 'heading':
      return wrap(inline(token.tokens, {isBold: true, tone: token.depth <= 2 ? 'accent' : undefined}), width);
    case 'paragraph':
    case 'text':
      return wrap(inline(token.tokens ?? [token]), width);
    case 'code':
      return hang(span('  '), width, (room) => code(token.lang?.split(' ')[0] ?? '', 'code')(token.text, room));
    case 'blockquote':
      return hang(QUOTE_BAR, width, (room) => blocks(token.tokens, room), QUOTE_BAR);
    case 'list':
      return listLines(token, width);
    case 'table':
      return table(token, width);
    case 'checkbox':
      return [];
    case 'hr':
      return [[span('─'.repeat(width), 'muted')]];
    default:
      return plain()(token.raw, width);
  }
}

/** Blocks are a blank line apart where the text has them so. */
function blocks(tokens: readonly Token[], width: number): Line[] {
  if (width < NARROWEST) return plain()(tokens.map(({raw}) => raw).join(''), width);
  return tokens.flatMap((token, index) => {
    if (token.type === 'space') return [];
    const previous = tokens[index - 1];
    const isApart = previous && (previous.type === 'space' ? index > 1 : previous.raw.endsWith('\n\n'));
    return [...(isApart ? [[]] : []), ...blockLines(token as MarkedToken, width)];
  });
}

/** Markdown for a terminal. A text that the parser cannot finish promptly is shown as it was written. */
export const markdown: Draw = (text, width) =>
  withinTimeLimit(() => blocks(Lexer.lex(readable(text)), width)) ?? plain()(text, width);
