import {safeLine, truncate} from '../../base/text/terminal-text.js';
import {SecretMasker} from '../secrets/masker.js';
import {type SessionEpisode} from './session-episodes.js';

const LABEL_CELLS = 60;
const NAME_FIELDS = ['node', 'taskClass', 'recommended', 'model', 'provenance', 'economy'] as const;

type Named = {-readonly [Field in (typeof NAME_FIELDS)[number] | 'scripts']?: SessionEpisode[Field]} & {
  scriptLabels?: ReadonlyMap<string, string>;
};

/**
 * Masks every name that a report takes from the logs, before a table or a label can cut a secret in two. An inline
 * hook is labelled with the start of its masked command.
 */
export async function maskNames(
  episodes: readonly Named[],
  inlineCommands: Iterable<readonly [script: string, command: string]>,
): Promise<void> {
  const names = new Set<string>();
  for (const episode of episodes) {
    for (const field of NAME_FIELDS) names.add(episode[field] ?? '');
    for (const [script] of episode.scripts ?? []) names.add(script);
  }
  const masker = new SecretMasker();
  const changed = new Map<string | undefined, string>();
  for (const name of names) {
    const masked = await masker.text(name);
    if (masked !== name) changed.set(name, masked);
  }
  for (const episode of changed.size > 0 ? episodes : []) {
    for (const field of NAME_FIELDS) if (changed.has(episode[field])) episode[field] = changed.get(episode[field])!;
    episode.scripts &&= episode.scripts.map(([script, ...runs]) => [changed.get(script) ?? script, ...runs]);
  }
  const labels = new Map<string, string>();
  for (const [script, command] of new Map(inlineCommands)) {
    labels.set(script, truncate(safeLine(await masker.text(command)), LABEL_CELLS));
  }
  for (const episode of episodes) episode.scriptLabels = labels;
}
