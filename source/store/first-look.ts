// Fills the explorer's first screen while a long list of sessions is still being put together.
import {type SessionSummary} from '../analysis/summary.js';
import {defaultRoots} from '../formats/formats.js';
import {type LogFile} from '../formats/log-file.js';
import {type Sources} from './explorer.js';
import {type LogIndex} from './log-index.js';

/** A shorter list is whole about as soon. */
const SCREENFUL = 100;
const WORTH_PREVIEWS_FILES = 500;
const MOST_PREVIEWS = 3;

const keyOf = ({paths}: Sources): string => JSON.stringify(paths.length > 0 ? [process.cwd(), paths] : defaultRoots());

const keptSummaries = ({history}: LogIndex, ids: readonly string[]): SessionSummary[] =>
  history.facets.kept('summary', ids).flatMap((summary) => summary ?? []);

/** Notes the top of the list for the next start. `summaries` are newest first. */
export function rememberNewest({backend}: LogIndex, sources: Sources, summaries: readonly SessionSummary[]): void {
  const ids = summaries.length > SCREENFUL ? summaries.slice(0, SCREENFUL).map(({id}) => id) : [];
  backend.put([['newest', keyOf(sources), '', JSON.stringify(ids)]], []);
}

/** The top of the list as it was when the explorer last started. */
export const newestLastTime = (index: LogIndex, sources: Sources): SessionSummary[] =>
  keptSummaries(index, index.backend.get<string[]>('newest', [keyOf(sources)])[0]?.[2] ?? []);

/** The titles of the first few of these transcripts, with no figures. */
export async function previewsOf(files: readonly LogFile[]): Promise<SessionSummary[]> {
  if (files.length === 0) return [];
  const {previewSummary} = await import('./preview.js');
  return files.slice(0, MOST_PREVIEWS).flatMap((file) => previewSummary(file) ?? []);
}

/** The sessions whose logs were written last: as the index has them, or by their titles alone. */
export async function newestAmong(index: LogIndex, files: readonly LogFile[]): Promise<SessionSummary[]> {
  if (files.length < WORTH_PREVIEWS_FILES) return [];
  const newest = files
    .filter(({role, sessionId, agentId}) => role === 'log' && sessionId !== undefined && !agentId)
    .sort((a, b) => b.modifiedAt - a.modifiedAt)
    .slice(0, SCREENFUL);
  const kept = keptSummaries(
    index,
    newest.map(({sessionId}) => sessionId!),
  );
  return kept.length > 0 ? kept : previewsOf(newest);
}
