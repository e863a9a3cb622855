import {type Mark} from '../../store/explorer.js';
import {lineText, type Line} from '../line.js';

/** Matches the text itself, in any case. */
export const patternFor = (text: string, flags = ''): RegExp =>
  new RegExp(text.replace(/[$()*+.?[\\\]^{|}]/g, String.raw`\$&`), `i${flags}`);

/** The marks are offsets into the whole line's text, in order. */
export function withMarks(line: Line, marks: readonly Mark[]): Line {
  let offset = 0;
  return line.flatMap((piece) => {
    const start = offset;
    offset += piece.text.length;
    const cuts = [start, ...marks.flat().filter((cut) => cut > start && cut < offset), offset];
    return cuts.slice(1).map((end, index) => {
      const isMarked = marks.some(([from, to]) => from < end && end <= to);
      const text = piece.text.slice(cuts[index]! - start, end - start);
      return {...piece, text, tone: isMarked ? 'match' : piece.tone};
    });
  });
}

export function withMatches(line: Line, text: string | undefined): Line {
  const found = text ? [...lineText(line).matchAll(patternFor(text, 'g'))] : [];
  return found.length > 0
    ? withMarks(
        line,
        found.map(({index, 0: match}) => [index, index + match.length]),
      )
    : line;
}
