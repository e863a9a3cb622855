import {getOrAdd} from '../../base/collections.js';
import {type Configuration} from '../../formats/configuration.js';
import {type Handler} from '../../formats/hooks/handlers.js';
import {firingName} from '../../formats/hooks/hook-events.js';
import {handlerScript} from './hook-map.js';
import {addFacts, emptyRow, type HookRow} from './hook-rows.js';

export type ProjectConfiguration = {readonly project?: string; readonly configuration: Configuration};

/** A row for each configured hook that has no run, observed or inferred, among `rows`. */
export function idleRows(rows: readonly HookRow[], projects: readonly ProjectConfiguration[]): HookRow[] {
  const used = new Set(
    rows.flatMap(({event, script, origins}) =>
      [...origins.values()].map(({pattern}) => `${event} ${pattern} ${script}`),
    ),
  );
  const idle = new Map<string, HookRow>();
  for (const {project, configuration} of projects) {
    const add = (handler: Handler, reason: HookRow['idle']): void => {
      const {event, pattern, scope, file, command} = handler;
      const script = handlerScript(handler, project);
      const key = `${event} ${pattern} ${script}`;
      if (used.has(key)) return;
      const row = getOrAdd(idle, key, () => ({...emptyRow(event, firingName(event, pattern), script), idle: reason}));
      addFacts(row, {command, origin: {pattern, scope, file}});
    };
    for (const handler of configuration.handlers) add(handler, 'never seen');
    for (const handler of configuration.disabled) add(handler, 'disabled');
  }
  return [...idle.values()];
}
