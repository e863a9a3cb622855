import {hookScriptOf} from '../../analysis/reading/hook-labels.js';
import {sumOf} from '../../base/collections.js';
import {formatDuration, plural} from '../../base/text/format.js';
import {safeLine} from '../../base/text/terminal-text.js';
import {isReplayed, rowsOfKind, type Row, type Session} from '../../session/model.js';
import {span} from '../line.js';
import {rowCells, type RowCells} from '../reading/row-cells.js';
import {type Group} from './row-groups.js';

/** Script paths are cut to their file names, unless two would then read the same. */
function shortNames(scripts: readonly string[]): readonly string[] {
  const names = scripts.map((script) => (script.includes(' ') ? script : script.replace(/^.*[\\/]/, '')));
  return new Set(names).size === scripts.length ? names : scripts;
}

function quietHookCells(hooks: ReadonlyArray<Row<'hook'>>, session: Session): RowCells {
  const events = [...new Set(hooks.map(({run}) => safeLine(run.name)))].join(', ');
  const scripts = shortNames([...new Set(hooks.map(({run}) => hookScriptOf(run, session)))]);
  const took = sumOf(hooks, ({run}) => run.durationMs ?? 0);
  return {
    label: rowCells(hooks[0]!, session).label,
    text: [span(events, 'hook'), span(` ${hooks.length} quiet: ${scripts.join(', ')}`, 'muted')],
    status: took > 0 ? [span(formatDuration(took), 'muted')] : undefined,
  };
}

const aside = (label: string, text: string): RowCells => ({label: span(label, 'muted'), text: [span(text, 'muted')]});

/** The one line of a folded group. */
export function groupCells(group: Group, session: Session): RowCells {
  if (group[0]!.kind === 'hook') return quietHookCells(rowsOfKind(group, 'hook'), session);
  if (isReplayed(group[0]!))
    return aside('earlier', `${plural(group.length, 'row')} of the history that it was forked from`);
  const kinds = [...new Set(rowsOfKind(group, 'unknown').map(({label}) => label))].join(', ');
  return aside('other', `${plural(group.length, 'record')} of unknown kind: ${safeLine(kinds)}`);
}
