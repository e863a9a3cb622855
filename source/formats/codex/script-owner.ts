// A script's call is logged when it ends, which can be turns later, and its event does not name the script.
import {earliestFirst} from '../../base/collections.js';
import {type EndedScript, type Memory, type OpenScript} from './memory.js';

const MOST_KEPT = 20;

/** Keeps a finished script for as long as one of its commands may be running. */
export function noteEnded(
  script: OpenScript,
  leftOneRunning: boolean,
  memory: Memory,
  endedAt: number | undefined,
): void {
  if (!memory.isPaginated || (script.unlogged <= 0 && !leftOneRunning)) return;
  const {callId, at, commands} = script;
  memory.endedScripts = [...(memory.endedScripts ?? []), {callId, at, commands, endedAt}].slice(-MOST_KEPT);
}

/** The script that was running when a call started. Of several, one that spells out the command, else the latest. */
export function ownerOf(memory: Memory, startedAt: number | undefined, command?: string): string | undefined {
  if (startedAt === undefined) return memory.lastScriptId;
  const scripts: EndedScript[] = [...(memory.endedScripts ?? []), ...memory.scripts];
  const running = scripts
    .filter(({at = 0, endedAt = Infinity}) => at <= startedAt && startedAt <= endedAt)
    .sort(earliestFirst);
  const owner =
    running.findLast(({commands}) => command !== undefined && commands.includes(command)) ??
    running.find(({callId}) => callId === memory.lastScriptId) ??
    running.findLast(({endedAt}) => endedAt !== undefined) ??
    running.at(-1);
  return owner?.callId ?? memory.lastScriptId;
}
