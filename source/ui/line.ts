import {truncate, widthOf} from '../base/text/terminal-text.js';

/** What a piece of text means; the theme decides how that looks. */
export type Tone =
  | 'muted'
  | 'accent'
  | 'user'
  | 'tool'
  | 'hook'
  | 'agent'
  | 'good'
  | 'warning'
  | 'bad'
  | 'inferred'
  | 'code'
  | 'keyword'
  | 'match';

/** Its text has been through `safeText` or `safeLine`, and holds no tab or newline. */
export type Span = {
  readonly text: string;
  readonly tone?: Tone;
  readonly isBold?: boolean;
  readonly isItalic?: boolean;
};

/** One row of the screen. */
export type Line = readonly Span[];

export const span = (text: string, tone?: Tone): Span => ({text, tone});
export const bold = (text: string, tone?: Tone): Span => ({text, tone, isBold: true});
export const lineText = (line: Line): string => line.map(({text}) => text).join('');

/** Cut or padded to exactly `width` cells. */
export function fit(line: Line, width: number): Line {
  const fitted: Span[] = [];
  let room = Math.max(0, width);
  for (const piece of line) {
    const text = truncate(piece.text, room);
    fitted.push({...piece, text});
    room -= widthOf(text);
    if (text !== piece.text) break;
  }
  return room > 0 ? [...fitted, span(' '.repeat(room))] : fitted;
}

/** `right` against the right edge, and as much of `left` as fits before it. */
export const spread = (left: Line, right: Line, width: number): Line =>
  fit([...fit(left, width - widthOf(lineText(right))), ...right], width);
