import {spanOf} from '../../base/collections.js';
import {plural} from '../../base/text/format.js';
import {localDay} from '../../base/time.js';
import {DIRECT} from '../../session/episode-lines.js';
import {isAnalysed, sessionCount, type JudgedEpisode} from './episode-set.js';
import {type Outcome} from './episode.js';

export const HEURISTIC_NOTE = 'Classes and outcomes are inferred from what was said and done, and can be wrong.';
export const SETBACK_NOTE = 'Setbacks are turns that were corrected or interrupted, of those with a known outcome.';
export const NO_ACTION =
  'Nothing stands out: no hook fails, no error is preventable, and no kind of turn goes clearly worse.';

export const skillText = ({node}: JudgedEpisode): string => (node === DIRECT ? '' : node);

export const outcomeLabel = (outcome: Outcome): string => outcome.replace('_', ' ');

export const outcomeText = (episode: JudgedEpisode): string =>
  isAnalysed(episode) ? outcomeLabel(episode.outcome) : 'schema 1';

/** The map's node, or the router's suggestion marked as inferred. */
export const recommendationText = ({recommended, suggested}: JudgedEpisode): string =>
  recommended ?? (suggested ? `~${suggested}` : '');

/** An inline hook's words where they are known, else the script's name. */
export const labelOfScript = (script: string, {scriptLabels}: JudgedEpisode): string =>
  scriptLabels?.get(script) ?? script;

/** Observed runs, then inferred ones: `guard.mjs 8 ~3`. */
export const scriptsText = (episode: JudgedEpisode): string =>
  (episode.scripts ?? [])
    .map(([script, observed, inferred]) =>
      [labelOfScript(script.slice(script.lastIndexOf('/') + 1), episode), observed, inferred && `~${inferred}`]
        .filter(Boolean)
        .join(' '),
    )
    .join(', ');

/** `12 episodes in 3 sessions, 2026-05-01 to 2026-05-09`. */
export function sampleText(episodes: readonly JudgedEpisode[], hasDays = true): string {
  const {startedAt, endedAt = 0} = spanOf(episodes.map((episode) => episode.startedAt));
  const days =
    startedAt === undefined || !hasDays ? '' : `, ${[...new Set([startedAt, endedAt].map(localDay))].join(' to ')}`;
  return `${plural(episodes.length, 'episode')} in ${plural(sessionCount(episodes), 'session')}${days}`;
}
