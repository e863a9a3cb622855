import path from 'node:path';
import {shellCommand} from '../hooks/recorder-command.js';
import {type Copy, type Recording} from '../recording.js';
import {codexHome} from './places.js';

const EVENTS = `SessionStart SessionEnd UserPromptSubmit Interrupt Stop PreToolUse PermissionRequest PostToolUse
  SubagentStart SubagentStop PreCompact PostCompact`.split(/\s+/);

/** Codex warns at every start of a longer timeout on these two events. */
const timeoutSeconds = (event: string): number => (event === 'SessionEnd' || event === 'Interrupt' ? 3 : 30);

/** A rollout keeps its name, which holds its thread's id. */
const copyOf = (source: string): Copy => ({source, name: path.basename(source)});

export const codexRecording: Recording = {
  events: EVENTS,
  settingsFile: (scope) =>
    scope === 'local' ? undefined : path.resolve(scope === 'user' ? codexHome() : '.codex', 'hooks.json'),
  handler: (args, event) => ({command: shellCommand(args), timeout: timeoutSeconds(event)}),
  afterInstall: 'Codex runs a hook only once you trust it: start codex, type /hooks, and review the new ones.',
  sessionFiles({field}) {
    const source = field('agent_transcript_path') ?? field('transcript_path');
    return source ? {transcript: copyOf(source), files: [], folders: []} : undefined;
  },
  // Each thread has a file of its own, in the folder of the day on which it began.
  findMore: async (_transcript, _sessionId, eventsNamed) =>
    ['SessionStart', 'SubagentStart']
      .flatMap(eventsNamed)
      .flatMap(({field}) => field('transcript_path') ?? [])
      .map(copyOf),
};
