import {sumOf} from '../../base/collections.js';
import {spendOf} from '../../session/usage.js';
import {awaitedUse} from '../hooks/counted-firings.js';
import {type DerivedEpisode} from './derive.js';
import {unlessEmpty} from './digest.js';
import {troubledCalls, type TroubledCall} from './troubled-calls.js';
import {callsOf} from './turn-work.js';

/** What a transcript tells of a turn and an episode file does not. Zeros are left out, to keep the index small. */
export type TurnMeasures = {
  /** Absent when nothing could be priced. */
  readonly costUsd?: number;
  readonly isCostPartial?: boolean;
  /** How long the agent waited for the hook runs that were timed. */
  readonly hookMs?: number;
  readonly blocks?: number;
  readonly usesMcp?: boolean;
  readonly troubles?: readonly TroubledCall[];
};

export function measuresOf({turn, firings}: DerivedEpisode, project: string | undefined): TurnMeasures {
  // The client's own total is for the whole session, so what it adds belongs to no one turn.
  const {costUsd, isPartial} = spendOf(turn.usage.filter(({form}) => form !== 'remainder'));
  const blocked = firings.filter(
    ({uses, unnamed}) =>
      uses.some(({run}) => run?.outcome === 'blocked') || unnamed.some(({outcome}) => outcome === 'blocked'),
  );
  return {
    costUsd: costUsd ?? undefined,
    isCostPartial: isPartial || undefined,
    hookMs: sumOf(firings, (firing) => awaitedUse(firing)?.run?.durationMs ?? 0) || undefined,
    blocks: blocked.length || undefined,
    usesMcp: callsOf(turn).some(({action}) => action.kind === 'mcp') || undefined,
    troubles: unlessEmpty(troubledCalls(turn, firings, project)),
  };
}
