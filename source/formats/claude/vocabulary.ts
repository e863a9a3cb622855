import {PROJECT_VARIABLE} from '../hooks/variables.js';
import {type Vocabulary} from '../vocabulary.js';

export const claudeVocabulary: Vocabulary = {
  tools: `Agent AskUserQuestion Bash BashOutput CronCreate CronDelete CronList Edit EnterPlanMode EnterWorktree
    ExitPlanMode ExitWorktree Glob Grep KillShell LSP Monitor MultiEdit NotebookEdit PowerShell Read ScheduleWakeup
    SendMessage Skill Task TaskCreate TaskGet TaskList TaskOutput TaskStop TaskUpdate TodoWrite ToolSearch WebFetch
    WebSearch Workflow Write`.split(/\s+/),
  matcherValues: {
    SessionStart: ['startup', 'resume', 'clear', 'compact', 'fork'],
    PreCompact: ['manual', 'auto'],
    PostCompact: ['manual', 'auto'],
  },
  skills: `batch claude-api code-review dataviz debug deep-research doctor fewer-permission-prompts init loop
    plugin-authoring review run run-skill-generator security-review simplify update-config verify
    workflow-authoring`.split(/\s+/),
  mergesIdenticalHooks: true,
  isHeadless: (entrypoint) => entrypoint.startsWith('sdk') || entrypoint.endsWith('github-action'),
  isUnknownSkill: (result) => /^.{0,40}Unknown skill/.test(result),
  projectVariable: PROJECT_VARIABLE,
  pluginVariable: 'CLAUDE_PLUGIN_ROOT',
};
