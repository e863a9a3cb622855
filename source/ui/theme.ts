import {type Line, type Span, type Tone} from './line.js';

/** Mid-tones of the 256-colour palette, each readable on both black and white. */
export const COLOURS: Readonly<Record<Exclude<Tone, 'match'>, number>> = {
  muted: 244,
  accent: 32,
  user: 32,
  tool: 30,
  hook: 133,
  agent: 166,
  good: 28,
  warning: 136,
  bad: 167,
  inferred: 103,
  code: 31,
  keyword: 98,
};

export type Theme = {
  /** A line as text with escape codes. */
  readonly paint: (line: Line, isSelected?: boolean) => string;
  /** For Ink's own colour properties. */
  readonly colour: (tone: keyof typeof COLOURS) => string | undefined;
};

/** The codes that turn a style on and off. */
type Style = readonly [string, string];

const BOLD: Style = ['1', '22'];
const ITALIC: Style = ['3', '23'];
const UNDERLINE: Style = ['4', '24'];
const INVERSE: Style = ['7', '27'];
const ink = (colour: number): Style => [`38;5;${colour}`, '39'];
const paper = (colour: number): Style => [`48;5;${colour}`, '49'];

// Selections and matches set both colours, so that the terminal's background does not matter.
function colourStyles(tone: Tone | undefined, isSelected: boolean): Style[] {
  if (tone === 'match') return [ink(16), paper(221)];
  if (isSelected) return [ink(tone === 'muted' ? 153 : 231), paper(24)];
  return tone ? [ink(COLOURS[tone])] : [];
}

const plainStyles = (tone: Tone | undefined, isSelected: boolean): Style[] => [
  ...(isSelected ? [INVERSE] : []),
  ...(tone === 'match' ? [UNDERLINE] : []),
];

export function themeFor(env: NodeJS.ProcessEnv): Theme {
  const hasColour = !env['NO_COLOR'] && env['TERM'] !== 'dumb';
  const stylesOf = hasColour ? colourStyles : plainStyles;
  const paintSpan = ({text, tone, isBold, isItalic}: Span, isSelected: boolean): string =>
    [...stylesOf(tone, isSelected), ...(isBold ? [BOLD] : []), ...(isItalic ? [ITALIC] : [])].reduce(
      (inner, [on, off]) => `\u001B[${on}m${inner}\u001B[${off}m`,
      text,
    );
  return {
    paint: (line, isSelected = false) => line.map((piece) => piece.text && paintSpan(piece, isSelected)).join(''),
    colour: (tone) => (hasColour ? `ansi256(${COLOURS[tone]})` : undefined),
  };
}
