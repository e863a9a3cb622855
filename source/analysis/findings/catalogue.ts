import {formatDuration, plural} from '../../base/text/format.js';

export type Severity = 'info' | 'warning' | 'error';

/** Sightings added up. */
export type Total = {
  readonly subject: string;
  readonly count: number;
  readonly outOf: number;
  readonly totalMs: number;
};

export type FindingKind = {
  readonly severity: Severity | ((total: Total) => Severity);
  /** Where it is absent, the subject is the whole observation. */
  readonly observed?: (total: Total) => string;
  readonly meaning: string;
  readonly action: string;
  readonly isWorthTelling?: (total: Total) => boolean;
  /** A session that is still running looks the same. */
  readonly isNormalWhileRunning?: boolean;
};

const times = (count: number): string => (count === 1 ? 'once' : `${count} times`);

export const FINDINGS = {
  'settings-invalid': {
    severity: 'error',
    meaning: 'The client cannot use this part of the file, so hooks that it defines do not run.',
    action: 'Correct the file, then check that /hooks in the client lists its hooks.',
  },
  'hook-script-missing': {
    severity: 'error',
    meaning: 'The script was moved, renamed or never checked in. Whatever it should guard or add is not happening.',
    action: 'Restore the script, correct the path, or remove the hook.',
  },
  'hook-not-executable': {
    severity: 'error',
    meaning: 'The system cannot start the script, so the hook fails every time, and the agent goes on without it.',
    action: 'Run chmod +x on it and save it with LF line ends, or name its interpreter in the command.',
  },
  'hook-path-split': {
    severity: 'error',
    meaning: 'The shell cuts the path at its space, so the script is not found.',
    action: 'Put the path in double quotes.',
  },
  'hook-script-encoding': {
    severity: 'warning',
    meaning:
      "Windows PowerShell reads such a script in the system's code page. Its text is garbled, or it does not parse.",
    action: 'Save it as UTF-8 with a byte order mark, or run it with pwsh.',
  },
  'hook-never-matches': {
    severity: 'warning',
    meaning: 'Matchers and event names are case-sensitive, and the client does not report one that matches nothing.',
    action: 'Correct the event, the matcher or the condition.',
  },
  'hook-relative-path': {
    severity: 'warning',
    meaning: "A hook runs in the agent's current folder, so the script is not found after the agent changes folder.",
    action: 'Start the path with "$CLAUDE_PROJECT_DIR"/, or with "${CLAUDE_PLUGIN_ROOT}"/ in a plugin.',
  },
  'hook-duplicate': {
    severity: 'warning',
    meaning: 'The client does not merge these entries, so the script runs twice for one firing.',
    action: 'Keep one of the entries.',
  },
  'hook-failing': {
    severity: ({count}) => (count >= 3 ? 'error' : 'warning'),
    observed: ({subject, count}) => `${subject} failed ${times(count)}`,
    meaning: 'A hook that fails does not block, so the agent went on without its check or its context.',
    action: "Read the run's stderr. A hook that is meant to block must exit with 2.",
  },
  'hook-timeout': {
    severity: 'warning',
    observed: ({subject, count}) => `${subject} timed out ${times(count)}`,
    meaning: "The agent waited for the whole timeout and then went on without the hook's answer.",
    action: 'Make the script quicker, raise its "timeout", or set "async" if nothing depends on its answer.',
  },
  'hook-slow': {
    severity: 'warning',
    observed: ({subject, count, outOf, totalMs}) =>
      `${subject} in ${count} of ${plural(outOf, 'timed run')}, ${formatDuration(totalMs)} in all`,
    meaning: 'The agent stands still until the slowest hook of a firing has ended.',
    action: 'Narrow its matcher, add an "if", or set "async" if nothing depends on its answer.',
    isWorthTelling: ({count, outOf, totalMs}) => count > outOf * 0.05 && (count >= 3 || totalMs >= 10_000),
  },
  'stop-loop': {
    severity: 'warning',
    observed: ({subject, count}) => `${subject} blocked the end of a turn again and again, ${count} times in all`,
    meaning:
      'Unless the loop is intended, the hook asks for something that the agent cannot do, and each round costs tokens.',
    action: 'Let the hook pass when its input has "stop_hook_active": true, or make its reason say what to do.',
  },
  'context-mojibake': {
    severity: 'warning',
    observed: ({subject, count}) => `${subject} gave the model garbled text ${times(count)}`,
    meaning: 'Some step of the hook uses another encoding than UTF-8, and the model may not understand the text.',
    action: 'Read and write UTF-8: PYTHONUTF8=1 for Python, [Console]::OutputEncoding for PowerShell.',
  },
  'skill-missing': {
    severity: 'warning',
    observed: ({subject}) => `${subject}, which is not installed`,
    meaning:
      'The skill was renamed or removed. The agent cannot follow the hook, and stays blocked if the hook insists.',
    action: 'Install the skill, or correct its name in the hook or in its file.',
  },
  'task-stale': {
    severity: 'warning',
    meaning: 'A Stop hook blocks the end of every turn while a task is pending, and nobody is finishing this one.',
    action: 'Do the task, or set its status to "completed", and check why the hook that should close it does not.',
  },
  'event-not-fired': {
    severity: 'warning',
    observed: ({subject, count}) => `${subject}, ${times(count)}`,
    meaning: 'The event is logged for other tools, so hooks that wait for it on this one are not running either.',
    action: 'Check the matcher, and whether the client was upgraded. Move the hook to an event that does fire.',
    isWorthTelling: ({count}) => count > 1,
  },
  'call-without-event': {
    severity: 'warning',
    observed: ({subject, count}) => `${plural(count, 'call')} in the transcript of ${subject} left no PreToolUse event`,
    meaning: 'The logging hook did not fire, or failed.',
    action: 'Check that the logger is registered for PreToolUse on every tool, and look for its errors.',
  },
  'event-without-call': {
    severity: 'warning',
    observed: ({subject, count}) => `The transcript of ${subject} lacks ${plural(count, 'call')} that events tell of`,
    meaning: 'Lines of the transcript were lost.',
    action: "Open the client's own transcript together with the run; it may hold the rest.",
    isNormalWhileRunning: true,
  },
  'transcript-missing': {
    severity: 'warning',
    observed: ({count}) => `${plural(count, 'run')} with events and no transcript`,
    meaning: 'The session died before its first Stop, which is when the transcript is copied.',
    action:
      "The recorder copies it when the next session starts. Until then, open the client's own folder with the run.",
    isNormalWhileRunning: true,
  },
  'subagent-missing': {
    severity: 'warning',
    observed: ({count}) => `${plural(count, 'subagent')} ran and left no transcript`,
    meaning: 'It never reached SubagentStop, which is when its transcript is copied.',
    action:
      "The recorder copies it when the next session starts. Until then, open the client's own folder with the run.",
    isNormalWhileRunning: true,
  },
  'monitor-duplicate': {
    severity: 'warning',
    observed: ({subject, count}) => `The Monitor ${subject} was raised again while alive, ${times(count)}`,
    meaning: 'Each copy reports every event. A Monitor outlives /clear and compaction, and SessionStart fires on both.',
    action: 'Match the hook to "startup|resume" only, or have it tell the agent to stop the old Monitor first.',
  },
  'monitor-not-raised': {
    severity: 'warning',
    observed: ({subject, count}) => `${subject} asked for a Monitor and none was raised, ${times(count)}`,
    meaning: 'Injected text is only advice. The agent passed over it or lacked the tool, so nothing was being watched.',
    action: 'Ask for it as the first step, with the exact command, and check that the Monitor tool is allowed.',
  },
  'monitor-shared': {
    severity: 'warning',
    observed: ({subject}) => `Sessions of one project ran the Monitor ${subject} at the same time`,
    meaning: 'They watch one inbox, so a message is handled twice, or taken by the wrong session.',
    action: 'Give each session an inbox of its own, or let only one of them watch.',
  },
  retention: {
    severity: 'info',
    observed: ({subject, count}) => `The client's clean-up is about to delete ${plural(count, 'session')} (${subject})`,
    meaning: 'At start-up it deletes transcripts that have not been written to for that many days.',
    action: 'Raise "cleanupPeriodDays" or copy the files. `observer-tui install` keeps future sessions.',
  },
  'recorder-broken': {
    severity: 'error',
    observed: ({subject}) => `The recorder cannot run: ${subject}`,
    meaning: 'No event is logged and no transcript is kept.',
    action: 'Mend the cause and run `observer-tui install` again for this file, or `observer-tui uninstall`.',
  },
  'recorder-off': {
    severity: 'warning',
    observed: ({subject}) => `The recorder is installed and does not run: ${subject}`,
    meaning: 'No event is logged and no transcript is kept.',
    action: 'Let the client run it, or remove it with `observer-tui uninstall`.',
  },
  'recorder-outdated': {
    severity: 'warning',
    observed: ({subject}) => `The recorder is not up to date: ${subject}`,
    meaning: 'It still records, without the fixes and the events of this version.',
    action: 'Run `observer-tui install` again, with the same --scope and --client.',
  },
  'recorder-error': {
    severity: 'warning',
    observed: ({subject, count}) => `The recorder failed ${times(count)} in the last week: ${subject}`,
    meaning: 'It never disturbs the agent, so the only effect is a gap in the recorded runs.',
    action: 'Check that the runs folder can be written and that the disk has room.',
  },
} satisfies Record<string, FindingKind>;

export type FindingCode = keyof typeof FINDINGS;
