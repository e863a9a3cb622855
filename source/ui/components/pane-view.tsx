import {Box} from 'ink';
import {type ReactNode} from 'react';
import {widthOf} from '../../base/text/terminal-text.js';
import {lineText, span, type Line} from '../line.js';
import {type Frame} from '../panes/pane-lines.js';
import {type Theme} from '../theme.js';
import {Lines} from './lines.js';

export function PaneView({frame, theme}: {readonly frame: Frame; readonly theme: Theme}): ReactNode {
  const {area, isFocused, title, note, rows, thumb} = frame;
  const {x, y, width, height} = area;
  const tone = isFocused ? 'accent' : 'muted';
  const onBorder = (left: number, top: number, lines: readonly Line[]): ReactNode => (
    <Box position="absolute" marginLeft={left} marginTop={top} width={1}>
      <Lines lines={lines.map((line) => theme.paint(line))} />
    </Box>
  );
  return (
    <Box
      position="absolute"
      marginLeft={x}
      marginTop={y}
      width={width}
      height={height}
      borderStyle="round"
      borderColor={theme.colour(tone)}
    >
      <Lines lines={rows.map(({line, isSelected}) => theme.paint(line, isSelected))} />
      {onBorder(0, -1, [title])}
      {onBorder(width - 3 - widthOf(lineText(note)), -1, [note])}
      {thumb &&
        onBorder(
          width - 2,
          thumb.top,
          Array.from({length: thumb.size}, () => [span('┃', tone)]),
        )}
    </Box>
  );
}
