import {withoutSecrets} from '../../base/secrets/spans.js';
import {type Configuration} from '../../formats/configuration.js';
import {type Handler} from '../../formats/hooks/handlers.js';
import {firingName} from '../../formats/hooks/hook-events.js';
import {scriptLabel} from '../../session/hooks/script-name.js';
import {handlerScript, originOf, pluginName} from './hook-map.js';
import {addFacts, emptyRow, type HookRow} from './hook-rows.js';
import {matches} from './matcher.js';
import {type ProjectTallies} from './sightings.js';
import {EPISODE_EVENT} from './tally.js';

export type ProjectConfiguration = {readonly project?: string; readonly configuration: Configuration};

/** The events that a transcript shows every time they fire. */
const TRANSCRIPT_EVENTS = new Set(
  `PreToolUse PostToolUse PostToolUseFailure PostToolBatch UserPromptSubmit UserPromptExpansion Stop SubagentStart
   SubagentStop PreCompact PostCompact Interrupt PreModelRequest PostModelRequest`.split(/\s+/),
);

/** A resume or a fork may leave no sign, so a hook that waits for one may have run unseen. */
const showsInTranscript = ({event, pattern}: Handler): boolean =>
  event === 'SessionStart'
    ? !['resume', 'fork'].some((source) => matches(event, pattern, source))
    : TRANSCRIPT_EVENTS.has(event);

/** A row for each configured hook that has no run, observed, inferred or guessed, among `rows`. */
export function idleRows(
  rows: readonly HookRow[],
  projects: readonly ProjectConfiguration[],
  sessions: readonly ProjectTallies[],
): HookRow[] {
  const used = new Set(
    rows.flatMap(({event, script, origins}) =>
      [...origins.values()].map(({pattern}) => `${event} ${pattern} ${script}`),
    ),
  );
  const watched = new Set(
    sessions.flatMap(({project, value}) => value.watched?.map((event) => `${event} ${project}`) ?? []),
  );
  const inEpisodes = new Set(rows.filter(({event}) => event === EPISODE_EVENT).map(({script}) => script));
  const hasOnlyEpisodes = sessions.length > 0 && sessions.every(({value}) => value.scripts[0]?.event === EPISODE_EVENT);
  const idle = new Map<string, HookRow>();
  for (const {project, configuration} of projects) {
    const add = (handler: Handler, reason: HookRow['idle'], offBecause?: string): void => {
      const {event, pattern, command} = handler;
      const script = handlerScript(handler, project);
      const key = `${event} ${pattern} ${script}`;
      if (used.has(key) || inEpisodes.has(script)) return;
      const row = idle.getOrInsertComputed(key, () => ({
        ...emptyRow(event, firingName(event, pattern), script),
        idle: reason,
        offBecause,
      }));
      if (row.commands.size === 0)
        addFacts(row, {command: withoutSecrets(command), label: scriptLabel(script, command)});
      addFacts(row, {origin: originOf(handler), plugin: pluginName(handler)});
    };
    for (const handler of configuration.handlers) {
      const isWatched = [handler.event, '*'].some((event) => watched.has(`${event} ${project}`));
      add(handler, isWatched || (!hasOnlyEpisodes && showsInTranscript(handler)) ? 'never seen' : 'not visible');
    }
    for (const handler of configuration.disabled) add(handler, 'disabled', handler.offBecause);
  }
  return [...idle.values()];
}
