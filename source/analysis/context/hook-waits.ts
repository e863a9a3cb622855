import {sumOf} from '../../base/collections.js';
import {scriptLabel} from '../../session/hooks/script-name.js';
import {type HookRow} from '../hooks/hook-rows.js';

/** One script on one event, over all its matchers. */
export type HookWait = {
  readonly name: string;
  readonly event: string;
  readonly waitMs: number;
  readonly timedRuns: number;
  readonly timeouts: number;
  /** The plugin that brings it; empty where only its path shows that one does. */
  readonly plugin?: string;
  /** It never blocked anything or added context. */
  readonly isQuiet: boolean;
  readonly file?: string;
  readonly rows: readonly HookRow[];
};

/** Longest first. Only measured times count, so each figure is a lower bound. */
export const hookWaits = (rows: readonly HookRow[]): HookWait[] =>
  [...Map.groupBy(rows, ({event, script}) => `${event} ${script}`).values()]
    .map((group): HookWait => {
      const [{event, script, commands, plugin}] = group as [HookRow];
      return {
        name: scriptLabel(script, [...commands][0]),
        event,
        rows: group,
        waitMs: sumOf(group, ({addedMs}) => addedMs),
        timedRuns: sumOf(group, ({durations}) => durations.length),
        timeouts: sumOf(group, ({timeouts}) => timeouts),
        plugin: plugin ?? (script.startsWith('plugin:') ? '' : undefined),
        isQuiet: group.every(({blocks, contextBytes}) => blocks + contextBytes === 0),
        file: group.flatMap(({origins}) => [...origins.values()])[0]?.file,
      };
    })
    .sort((a, b) => b.waitMs - a.waitMs);
