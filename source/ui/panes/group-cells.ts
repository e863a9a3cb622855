import {hookScriptOf} from '../../analysis/reading/row-summary.js';
import {groupBy, sumOf} from '../../base/collections.js';
import {formatDuration, plural} from '../../base/text/format.js';
import {safeLine} from '../../base/text/terminal-text.js';
import {rowsOfKind, type Row, type Session} from '../../session/model.js';
import {span} from '../line.js';
import {rowCells, type RowCells} from '../reading/row-cells.js';
import {type Group} from './row-groups.js';

const wordsOf = (name: string): string[] => name.split(/(?<=[\s/\\])/);

/** Of each script, what tells it from the others: a file's name, or a command from where it parts from its neighbours. */
export function tellingNames(names: readonly string[]): string[] {
  const all = names.map(wordsOf);
  return all.map((words, index) => {
    const others = all.filter((_, other) => other !== index);
    if (!names[index]!.includes(' ')) {
      return others.some((other) => other.at(-1) === words.at(-1)) ? names[index]! : words.at(-1)!;
    }
    const shared = others.map((other) => words.findIndex((word, at) => word !== other[at]));
    const start = Math.max(0, ...shared);
    return start > 1 ? `…${words.slice(start).join('')}` : names[index]!;
  });
}

function quietHookCells(hooks: ReadonlyArray<Row<'hook'>>, session: Session): RowCells {
  const events = [...new Set(hooks.map(({run}) => safeLine(run.name)))].join(', ');
  const scripts = tellingNames([...new Set(hooks.map(({run}) => hookScriptOf(run, session)))]);
  const took = sumOf(hooks, ({run}) => run.durationMs ?? 0);
  return {
    label: rowCells(hooks[0]!, session).label,
    text: [span(events, 'hook'), span(` ${hooks.length} quiet: ${scripts.join(', ')}`, 'muted')],
    status: took > 0 ? [span(formatDuration(took), 'muted')] : undefined,
  };
}

function unknownCells(records: ReadonlyArray<Row<'unknown'>>): RowCells {
  const kinds = [...groupBy(records, ({label}) => label).keys()].join(', ');
  return {
    label: span('other', 'muted'),
    text: [span(`${plural(records.length, 'record')} that this version does not know: ${safeLine(kinds)}`, 'muted')],
  };
}

/** The one line of a folded group. */
export const groupCells = (group: Group, session: Session): RowCells =>
  group[0]!.kind === 'hook'
    ? quietHookCells(rowsOfKind(group, 'hook'), session)
    : unknownCells(rowsOfKind(group, 'unknown'));
