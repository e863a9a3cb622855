// Draws a terminal's screen as SVG. Every cell is placed by number, so the picture does not depend on the viewer's font.
import xterm from '@xterm/headless';
import stringWidth from 'string-width';

const CELL = {width: 8.4, height: 18, baseline: 13.5};
const MARGIN = 12;
const FONT = `font-family="ui-monospace,Menlo,Consolas,'DejaVu Sans Mono',monospace" font-size="14"`;

export const DARK = {paper: '#14161b', ink: '#d8dae0'};
export const LIGHT = {paper: '#ffffff', ink: '#1f2328'};

/** The colour cube and the greys of the 256-colour palette. The app uses none of the first sixteen. */
function paletteColour(index) {
  const level = (step) => (step === 0 ? 0 : 55 + step * 40);
  const cube = index - 16;
  const parts =
    index >= 232
      ? Array(3).fill(8 + (index - 232) * 10)
      : [cube / 36, (cube / 6) % 6, cube % 6].map(Math.floor).map(level);
  return `#${parts.map((part) => part.toString(16).padStart(2, '0')).join('')}`;
}

/** Lines are drawn as paths, because a font's own leave gaps between rows. */
const STROKES = {
  '─': 'M0 9h8.4',
  '│': 'M4.2 0v18',
  '├': 'M4.2 0v18M4.2 9h4.2',
  '└': 'M4.2 0v9h4.2',
  '╭': 'M4.2 18v-5q0-4 4.2-4',
  '╮': 'M4.2 18v-5q0-4-4.2-4',
  '╰': 'M4.2 0v5q0 4 4.2 4',
  '╯': 'M4.2 0v5q0 4-4.2 4',
};

const escaped = (text) => text.replace(/[&<>]/g, (found) => `&#${found.codePointAt(0)};`);
const left = (column) => Number((column * CELL.width).toFixed(1));

/** Neighbouring cells of one style, as one run. Anything outside ASCII gets a run of its own, but for a ruled line. */
function runsOf(line, {ink}) {
  const runs = [];
  for (let column = 0; column < line.length; column++) {
    const cell = line.getCell(column);
    if (cell.getWidth() === 0) continue;
    const text = cell.getChars() || ' ';
    const run = {
      ink: cell.isFgDefault() ? ink : paletteColour(cell.getFgColor()),
      paper: cell.isBgDefault() ? undefined : paletteColour(cell.getBgColor()),
      font: (cell.isBold() ? ' font-weight="bold"' : '') + (cell.isItalic() ? ' font-style="italic"' : ''),
      kind: text <= '~' ? 'ascii' : text === '─' ? 'rule' : column,
    };
    const style = JSON.stringify(run);
    if (runs.at(-1)?.style !== style) runs.push({...run, style, column, cells: 0, text: ''});
    runs.at(-1).text += text;
    runs.at(-1).cells += cell.getWidth();
  }
  return runs;
}

function paperOf({paper, column, cells}, top) {
  if (!paper) return '';
  return `<rect x="${left(column)}" y="${top}" width="${left(cells + 0.05)}" height="${CELL.height + 0.4}" fill="${paper}"/>`;
}

function inkOf({ink, font, kind, column, cells, text}, top) {
  const stroke = kind === 'rule' ? `M0 9h${left(cells)}` : STROKES[text];
  if (stroke) return `<path transform="translate(${left(column)} ${top})" d="${stroke}" fill="none" stroke="${ink}"/>`;
  return [...text.matchAll(/\S+/g)]
    .map(
      ({0: word, index}) =>
        `<text x="${left(column + index)}" y="${top + CELL.baseline}" fill="${ink}"${font}>${escaped(word)}</text>`,
    )
    .join('');
}

const wcwidth = (code) => stringWidth(String.fromCodePoint(code));
/** xterm's own table is older than emoji, and gives them one cell. */
const WIDTHS = {version: 'current', wcwidth, charProperties: (code) => wcwidth(code) << 1};

/** `screen` is lines of text with colour codes, as `tmux capture-pane -e` prints them. */
export async function terminalSvg(screen, columns, rows, colours = DARK) {
  const terminal = new xterm.Terminal({cols: columns, rows, convertEol: true, allowProposedApi: true});
  terminal.unicode.register(WIDTHS);
  terminal.unicode.activeVersion = WIDTHS.version;
  await new Promise((resolve) => terminal.write(screen.replace(/\n$/, ''), resolve));
  const lines = Array.from({length: rows}, (_, row) => {
    const runs = runsOf(terminal.buffer.active.getLine(row), colours);
    return [paperOf, inkOf].flatMap((draw) => runs.map((run) => draw(run, row * CELL.height))).join('');
  });
  const [width, height] = [left(columns) + 2 * MARGIN, rows * CELL.height + 2 * MARGIN];
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${width} ${height}" width="${width}" height="${height}" ${FONT}>
<rect width="100%" height="100%" rx="8" fill="${colours.paper}"/>
<g transform="translate(${MARGIN} ${MARGIN})">
${lines.join('\n')}
</g>
</svg>
`;
}
