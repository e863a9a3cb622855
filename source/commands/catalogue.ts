import {type Command} from './command.js';
import {type FlagName} from './flags.js';

export {flagSpelling, type FlagName, type Flags} from './flags.js';

export type CommandSpec = {
  readonly help: string;
  /** The name of the one argument that comes before the paths. */
  readonly operand?: string;
  readonly isOperandOptional?: boolean;
  readonly takesNoPaths?: boolean;
  readonly flags: readonly FlagName[];
  /** Absent for `record`, which `cli.tsx` starts before any of this is loaded. */
  readonly load?: () => Promise<{run: Command}>;
};

const SOURCE_FLAGS = ['settings', 'demo'] as const;
const REPORT_FLAGS = ['json', 'project', 'client', 'session', 'since', 'until', ...SOURCE_FLAGS] as const;
const EPISODE_FLAGS = [...REPORT_FLAGS, 'classificationMap', 'dormancy', 'classRules', 'routerConfig'] as const;

/** What the explorer itself takes. */
export const EXPLORER_FLAGS: readonly FlagName[] = [...EPISODE_FLAGS, 'all', 'mouse', 'bell'];

/** Parsing, help and shell completion all read this table. */
export const COMMANDS: Readonly<Record<string, CommandSpec>> = {
  sessions: {
    help: 'List sessions, newest first',
    flags: [...REPORT_FLAGS, 'all', 'live', 'sessionOrder', 'limit'],
    load: () => import('./sessions.js'),
  },
  show: {
    help: "Print a session's timeline",
    operand: 'ID',
    flags: ['json', 'agent', 'all', 'project', ...SOURCE_FLAGS],
    load: () => import('./show.js'),
  },
  search: {
    help: 'Search all sessions and subagents',
    operand: 'QUERY',
    flags: [...REPORT_FLAGS, 'limit'],
    load: () => import('./search.js'),
  },
  hooks: {
    help: 'Count hook runs by matcher and script',
    flags: [...REPORT_FLAGS, 'sort', 'all'],
    load: () => import('./hooks.js'),
  },
  doctor: {help: 'Find broken hooks and gaps in recorded runs', flags: REPORT_FLAGS, load: () => import('./doctor.js')},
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
    load: () => import('./retro.js'),
  },
  route: {
    help: 'Score a prompt against skill bundles',
    operand: 'PROMPT',
    flags: ['json', 'project', 'routerConfig', ...SOURCE_FLAGS],
    load: () => import('./route.js'),
  },
  usage: {help: 'Total tokens and estimated cost', flags: [...REPORT_FLAGS, 'by'], load: () => import('./usage.js')},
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
  record: {
    help: 'Log the hook event on stdin; install sets this up',
    takesNoPaths: true,
    flags: ['runsDir', 'episodesDir'],
  },
  install: {
    help: "Add the recorder to Claude Code's hooks",
    takesNoPaths: true,
    flags: ['scope', 'yes', 'runsDir', 'episodesDir'],
    load: () => import('./install.js'),
  },
  uninstall: {
    help: 'Take the recorder out again',
    takesNoPaths: true,
    flags: ['scope', 'yes'],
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
