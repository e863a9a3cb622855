import {Box} from 'ink';
import {useSyncExternalStore, type ReactNode} from 'react';
import {fit, span, type Line} from '../line.js';
import {footerLine} from '../panes/footer.js';
import {headerLine} from '../panes/header.js';
import {layoutOf} from '../panes/layout.js';
import {menuFrame} from '../panes/menu.js';
import {paneFrame} from '../panes/pane-lines.js';
import {type State} from '../state/state.js';
import {type Store} from '../state/store.js';
import {type Theme} from '../theme.js';
import {Lines} from './lines.js';
import {PaneView} from './pane-view.js';

const SMALLEST = {columns: 20, rows: 5};

function WholeScreen({state, theme}: {readonly state: State; readonly theme: Theme}): ReactNode {
  const {columns, rows} = state;
  const bar = (line: Line): ReactNode => <Lines lines={[theme.paint(fit(line, columns))]} />;
  const fits = columns >= SMALLEST.columns && rows >= SMALLEST.rows;
  return (
    <Box width={columns} height={rows} flexDirection="column" justifyContent="space-between">
      {bar(fits ? headerLine(state) : [span('Too small')])}
      {fits &&
        layoutOf(state).panes.map((pane) => <PaneView key={pane.screen.kind} frame={paneFrame(pane)} theme={theme} />)}
      {fits && state.menu && <PaneView frame={menuFrame(state, state.menu)} theme={theme} />}
      {fits && bar(footerLine(state))}
    </Box>
  );
}

export function AppView({store, theme}: {readonly store: Store; readonly theme: Theme}): ReactNode {
  return <WholeScreen state={useSyncExternalStore(store.subscribe, store.snapshot)} theme={theme} />;
}
