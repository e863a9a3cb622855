import {existsSync} from 'node:fs';
import path from 'node:path';
import {namesIn} from '../../base/files/folders.js';
import {safeName} from '../../base/safe-name.js';
import {type Copy, type Payload, type Recording, type SessionFiles} from '../recording.js';
import {configFolders} from './places.js';
import {localSettingsFile, projectSettingsFile, userSettingsFile} from './settings/files.js';

/**
 * Every event but three: a WorktreeCreate or WorktreeRemove hook takes over git's work, and MessageDisplay fires for
 * each piece of a reply.
 */
const EVENTS = `SessionStart SessionEnd Setup UserPromptSubmit UserPromptExpansion Interrupt Stop StopFailure
  PreToolUse PermissionRequest PermissionDenied PostToolUse PostToolUseFailure PostToolBatch PreSkillShellCommand
  SubagentStart SubagentStop TaskCreated TaskCompleted TeammateIdle PreCompact PostCompact PreModelSwitch
  PostModelSwitch Notification Elicitation ElicitationResult ConfigChange InstructionsLoaded CwdChanged DirectoryAdded
  FileChanged`.split(/\s+/);

/** Claude Code would otherwise wait ten minutes for a recorder on a disk that hangs. */
const TIMEOUT_SECONDS = 30;

const SETTINGS_FILES = {
  user: (): string => userSettingsFile(configFolders()[0]),
  project: (): string => projectSettingsFile(process.cwd()),
  local: (): string => localSettingsFile(process.cwd()),
};

const withSuffix = (file: string, suffix: string): string => file.replace(/(?:\.jsonl)?$/, suffix);

const beside = (main: string, name: string): Copy => ({source: path.join(withSuffix(main, ''), name), name});

const inAnyProject = (projects: string, fileName: string): string | undefined =>
  namesIn(projects)
    .map((project) => path.join(projects, project, fileName))
    .find(existsSync);

/** A session that moves to another project takes its transcript along, while events may still name the old place. */
function relocated(transcript: string): string {
  const projects = path.dirname(path.dirname(transcript));
  if (existsSync(transcript) || path.basename(projects) !== 'projects') return transcript;
  return inAnyProject(projects, path.basename(transcript)) ?? transcript;
}

/** Older releases keep a subagent's file directly in the project's folder. */
function agentFile(main: string, fileName: string): string {
  const legacy = path.join(path.dirname(main), fileName);
  const {source} = beside(main, path.join('subagents', fileName));
  return !existsSync(source) && existsSync(legacy) ? legacy : source;
}

function subagentFiles({field}: Payload, main: string | undefined): SessionFiles | undefined {
  const id = field('agent_id');
  const given = field('agent_transcript_path');
  const fileName = id ? `agent-${safeName(id)}.jsonl` : given && path.basename(given);
  const source = given ?? (main && fileName && agentFile(main, fileName));
  if (!source || !fileName) return undefined;
  // A workflow's agents are told apart by their folder.
  const workflow = /[\\/]subagents[\\/](workflows[\\/][\w-]+)[\\/][^\\/]+$/.exec(source)?.[1] ?? '';
  const name = path.join('subagents', workflow, fileName);
  return {
    transcript: {source, name},
    files: [{source: withSuffix(source, '.meta.json'), name: withSuffix(name, '.meta.json')}],
    folders: main ? [beside(main, 'tool-results')] : [],
  };
}

export const claudeRecording: Recording = {
  events: EVENTS,
  settingsFile: (scope) => SETTINGS_FILES[scope](),
  // With `args` no shell reads the command, so no path needs quoting for sh or for PowerShell.
  handler: (args) => ({command: 'node', args, timeout: TIMEOUT_SECONDS}),
  sessionFiles(event) {
    const named = event.field('transcript_path');
    const main = named && relocated(named);
    if (event.name === 'SubagentStop') return subagentFiles(event, main);
    if (!main) return undefined;
    return {
      transcript: {source: main, name: 'transcript.jsonl'},
      files: [],
      // Subagents too, since one that was interrupted fires no SubagentStop.
      folders: ['subagents', 'tool-results'].map((name) => beside(main, name)),
    };
  },
  findTranscript: (sessionId) =>
    configFolders()
      .map((folder) => inAnyProject(path.join(folder, 'projects'), `${sessionId}.jsonl`))
      .find(Boolean),
  async findMore(transcript, sessionId) {
    const {companionsOf} = await import('./layout.js');
    return companionsOf({client: 'claude-code', role: 'log', sessionId, path: transcript})
      .filter((source) => path.basename(source).startsWith('agent-'))
      .map((source) => ({source, name: path.join('subagents', path.basename(source))}));
  },
};
