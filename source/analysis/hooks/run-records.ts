import {type HookOutcome} from '../../formats/hooks/bodies.js';
import {type HookRun} from '../../session/hooks/hook-run.js';
import {type Session} from '../../session/model.js';
import {type FacetContext} from '../facet.js';
import {countedFirings} from './counted-firings.js';

/** An observed run, with the start of each text. */
export type RunRecord = Pick<HookRun, 'durationMs' | 'exitCode' | 'stdout' | 'stderr' | 'message' | 'context'> & {
  readonly outcome: HookOutcome;
  readonly contextBytes?: number;
};

/** `file` and `script` are indexes into `names`. Without a `run`, the use is inferred. */
export type UseRecord = readonly [script: number, file: number, line: number, run?: RunRecord | 'guess'];

export type FiringRecord = readonly [matcher: number, at: number | null, agent: number, uses: readonly UseRecord[]];

export type RunRecords = {
  readonly names: readonly string[];
  readonly firings: readonly FiringRecord[];
  readonly endedAt?: number;
};

const TEXT_CHARACTERS = 200;

const start = (text: string | undefined): string | undefined => text?.slice(0, TEXT_CHARACTERS).trim() || undefined;

function runRecord({
  outcome,
  durationMs,
  exitCode,
  stdout,
  stderr,
  message,
  context,
  contextBytes,
}: HookRun): RunRecord {
  const texts = {stdout: start(stdout), stderr: start(stderr), message: start(message), context: start(context)};
  return {outcome, durationMs, exitCode, contextBytes: contextBytes || undefined, ...texts};
}

/** Every run behind the `hooks` facet's counts. Loaded only when someone opens a row. */
export function runRecords(session: Session, context: FacetContext): RunRecords {
  const indexes = new Map<string, number>();
  const indexOf = (name: string): number => indexes.getOrInsertComputed(name, () => indexes.size);
  const firings = countedFirings(session, context).map(({name, at, agentId, source, uses, guesses}): FiringRecord => {
    const records = uses.map(({script, run}): UseRecord => {
      const {file, line} = run?.sources[0] ?? source;
      return run ? [indexOf(script), indexOf(file), line, runRecord(run)] : [indexOf(script), indexOf(file), line];
    });
    for (const {script} of guesses) records.push([indexOf(script), indexOf(source.file), source.line, 'guess']);
    return [indexOf(name), at ?? null, indexOf(agentId ?? ''), records];
  });
  return {names: [...indexes.keys()], firings, endedAt: session.endedAt};
}
