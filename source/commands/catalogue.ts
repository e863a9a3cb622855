import {type CommandTable} from './command.js';
import {EPISODE_FLAGS, REPORT_FLAGS, SOURCE_FLAGS} from './flags.js';

export {flagSpelling, type FlagName, type Flags} from './flags.js';

/** Parsing, help, shell completion and the MCP server all read this table. */
export const COMMANDS: CommandTable = {
  sessions: {
    help: 'List sessions, newest first',
    flags: [...REPORT_FLAGS, 'all', 'live', 'sessionOrder', 'limit'],
    isTool: true,
    load: () => import('./sessions.js'),
  },
  show: {
    help: "Print a session's timeline",
    operand: 'ID',
    flags: ['json', 'agent', 'all', 'project', ...SOURCE_FLAGS],
    isTool: true,
    load: () => import('./show.js'),
  },
  summary: {
    help: 'What a session left; with no ID, the week by repository',
    operand: 'ID',
    isOperandOptional: true,
    flags: [...REPORT_FLAGS, 'keepSecrets'],
    isTool: true,
    load: () => import('./summary.js'),
  },
  changes: {
    help: "A file's edits across sessions, each with its prompt",
    operand: 'FILE',
    flags: [...REPORT_FLAGS, 'limit'],
    isTool: true,
    load: () => import('./changes.js'),
  },
  search: {
    help: 'Search all sessions and subagents',
    operand: 'QUERY',
    flags: [...REPORT_FLAGS, 'limit'],
    isTool: true,
    load: () => import('./search.js'),
  },
  hooks: {
    help: 'Count hook runs by matcher and script',
    flags: [...REPORT_FLAGS, 'sort', 'hookAxis', 'all'],
    isTool: true,
    load: () => import('./hooks.js'),
  },
  doctor: {
    help: 'Find broken hooks and gaps in recorded runs',
    flags: REPORT_FLAGS,
    isTool: true,
    load: () => import('./doctor.js'),
  },
  skills: {
    help: 'Set installed skills, MCP tools and subagent types against their use',
    flags: [...REPORT_FLAGS, 'routerConfig', 'all'],
    load: () => import('./skills.js'),
  },
  episodes: {
    help: 'List turns with their class and inferred outcome',
    flags: [...EPISODE_FLAGS, 'missed', 'rework'],
    load: () => import('./episodes.js'),
  },
  retro: {
    help: 'Write a retrospective of the episodes',
    flags: [...EPISODE_FLAGS, 'compare', 'discipline'],
    isTool: true,
    load: () => import('./retro.js'),
  },
  route: {
    help: 'Score a prompt against skill bundles',
    operand: 'PROMPT',
    flags: ['json', 'project', 'routerConfig', ...SOURCE_FLAGS],
    load: () => import('./route.js'),
  },
  usage: {
    help: 'Total tokens and estimated cost',
    flags: [...REPORT_FLAGS, 'by'],
    isTool: true,
    load: () => import('./usage.js'),
  },
  context: {
    help: 'Show what fills the context, what it costs, and what to remove',
    operand: 'ID',
    isOperandOptional: true,
    flags: [...REPORT_FLAGS, 'agent', 'all'],
    isTool: true,
    load: () => import('./context.js'),
  },
  export: {
    help: 'Write a session as Markdown or JSON, or send sessions as OpenTelemetry traces',
    operand: 'ID',
    isOperandOptional: true,
    flags: [
      'format',
      'output',
      'force',
      'keepSecrets',
      'includeText',
      'resend',
      'project',
      'client',
      'session',
      'since',
      'until',
      ...SOURCE_FLAGS,
    ],
    load: () => import('./export.js'),
  },
  mcp: {
    help: 'Serve the reports to an agent, as an MCP server on stdio',
    flags: SOURCE_FLAGS,
    load: () => import('./mcp/server.js'),
  },
  record: {
    help: 'Log the hook event on stdin; install sets this up',
    takesNoPaths: true,
    flags: ['runsDir', 'episodesDir'],
  },
  install: {
    help: "Add the recorder to Claude Code's or Codex's hooks",
    takesNoPaths: true,
    flags: ['client', 'scope', 'yes', 'runsDir', 'episodesDir'],
    load: () => import('./install.js'),
  },
  uninstall: {
    help: 'Take the recorder out again',
    takesNoPaths: true,
    flags: ['client', 'scope', 'yes'],
    load: () => import('./uninstall.js'),
  },
  completion: {
    help: 'Print a completion script for bash, zsh or fish',
    operand: 'SHELL',
    takesNoPaths: true,
    flags: [],
    load: () => import('./completion.js'),
  },
};
