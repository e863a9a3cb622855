/** The events that also copy transcripts, and whether to copy again once Claude Code has finished writing. */
export const SNAPSHOT_EVENTS: ReadonlyMap<string, {readonly settles: boolean}> = new Map([
  ['SubagentStop', {settles: true}],
  ['Stop', {settles: true}],
  ['StopFailure', {settles: true}],
  ['PreCompact', {settles: false}],
  // An interrupted turn fires no Stop.
  ['SessionEnd', {settles: false}],
]);

/**
 * What `install` registers: events on which a silent hook changes nothing. Never every event, since any
 * WorktreeCreate hook replaces git's worktree creation, and MessageDisplay fires for each piece of a reply.
 */
export const OBSERVED_EVENTS: readonly string[] = [
  'SessionStart',
  'UserPromptSubmit',
  'PreToolUse',
  'PermissionRequest',
  'PermissionDenied',
  'PostToolUse',
  'PostToolUseFailure',
  'Notification',
  'SubagentStart',
  'PostCompact',
  ...SNAPSHOT_EVENTS.keys(),
];
