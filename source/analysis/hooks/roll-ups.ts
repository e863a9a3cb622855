import {sumFigures, type HookRow} from './hook-rows.js';

export type HookAxis = 'script' | 'plugin';

/** The total of one script or one plugin over all its events and matchers. `script` is its name. */
export type RollUp = HookRow & {readonly parts: readonly HookRow[]};

const pluginOf = ({script, plugin}: HookRow): string =>
  plugin ?? (script.startsWith('plugin:') ? '(plugin not recorded)' : '(no plugin)');

export function rollUp(rows: readonly HookRow[], axis: HookAxis): RollUp[] {
  const groups = Map.groupBy(rows, (row) => (axis === 'script' ? row.script : pluginOf(row)));
  return [...groups].map(([script, parts]) => {
    const events = [...new Set(parts.map(({event}) => event))].join(', ');
    return {
      ...sumFigures(parts),
      event: events,
      matcher: parts.length === 1 ? parts[0]!.matcher : events,
      script,
      commands: new Set(parts.flatMap(({commands}) => [...commands])),
      origins: new Map(parts.flatMap(({origins}) => [...origins])),
      plugin: parts[0]!.plugin,
      label: axis === 'script' ? parts[0]!.label : undefined,
      parts,
    };
  });
}
