import {appendFileSync, mkdirSync, statSync} from 'node:fs';
import path from 'node:path';
import {SCHEMA_VERSION, type Episode} from '../analysis/episodes/episode.js';
import {parseTranscript} from '../analysis/episodes/parse-transcript.js';
import {isInterrupt, isModelWork, type PromptedTurn} from '../analysis/turns.js';
import {modifiedTime, namesIn} from '../base/files/folders.js';
import {readBytes} from '../base/files/bytes.js';
import {describeError} from '../base/input-error.js';
import {SESSION_FILE} from '../formats/recording.js';

export type EpisodeWriterOptions = {
  readonly sessionId: string;
  readonly transcriptPath: string;
  readonly cwd?: string;
  readonly episodesDir: string;
};

/** The last answered turn, with those before it that had no Stop: interrupted, or cut short by a queued prompt. */
function finishedTurns(turns: readonly PromptedTurn[]): PromptedTurn[] {
  const answered = turns.findLastIndex(({rows}) => rows.some(isModelWork));
  const last = answered < 0 ? turns.length - 1 : answered;
  let first = last;
  while (first > 0 && (turns[first]!.prompt.isQueued || turns[first - 1]!.rows.some(isInterrupt))) first--;
  return turns.slice(first, last + 1);
}

/** When another of the project's transcripts was last written. */
function lastNeighbourWrite(transcriptPath: string): number {
  const {dir, base} = path.parse(transcriptPath);
  return namesIn(dir)
    .filter((name) => name !== base && SESSION_FILE.test(name))
    .reduce((latest, name) => Math.max(latest, modifiedTime(path.join(dir, name)) ?? 0), 0);
}

function appendLine(folder: string, startedAt: string, line: object): void {
  const file = path.join(folder, `episodes-${startedAt.slice(0, 'YYYY-MM'.length)}.jsonl`);
  mkdirSync(folder, {recursive: true, mode: 0o700});
  const size = statSync(file, {throwIfNoEntry: false})?.size ?? 0;
  const isTorn = size > 0 && readBytes(file, size - 1, 1).toString() !== '\n';
  // One write in append mode, so that lines from parallel sessions stay whole.
  appendFileSync(file, `${isTorn ? '\n' : ''}${JSON.stringify(line)}\n`, {mode: 0o600});
}

/** Appends the turn that has just finished to its month's file. On failure it writes the error marker and throws. */
export async function appendEpisode({
  sessionId,
  transcriptPath,
  cwd,
  episodesDir,
}: EpisodeWriterOptions): Promise<void> {
  const now = new Date().toISOString();
  try {
    const neighbourWrite = lastNeighbourWrite(transcriptPath);
    for (const episode of await parseTranscript(transcriptPath, {cwd, pick: finishedTurns})) {
      const startedAt = episode.timestamps.started_at ?? now;
      const environment = {...episode.environment, parallel_session: neighbourWrite > Date.parse(startedAt)};
      appendLine(episodesDir, startedAt, {...episode, task_id: sessionId, environment} satisfies Episode);
    }
  } catch (error) {
    appendLine(episodesDir, now, {
      schema_version: SCHEMA_VERSION,
      observer_error: true,
      task_id: sessionId,
      timestamps: {started_at: now, ended_at: now},
      error_message: describeError(error),
    });
    throw error;
  }
}
