import {type Command} from './command.js';

type Flag = {
  readonly help: string;
  /** The name of its value in the help; a flag without one is a switch. */
  readonly value?: string;
  readonly choices?: readonly string[];
  readonly isMultiple?: boolean;
};

const FLAGS = {
  json: {help: 'Print JSON'},
  project: {value: 'TEXT', help: 'Only projects whose path has this text; . is the current folder'},
  session: {value: 'ID', help: 'Only this session (an id or a unique prefix)'},
  since: {value: 'WHEN', help: 'From a date, an ISO time or an age such as 3d'},
  until: {value: 'WHEN', help: 'Up to and including a date, or up to a time'},
  settings: {value: 'FILE', isMultiple: true, help: 'Also read hooks from this settings file'},
  demo: {help: 'Read the synthetic demo instead of your logs'},
  all: {help: 'Include what is hidden by default'},
  agent: {value: 'ID', help: "Show this subagent's timeline"},
  limit: {value: 'N', help: 'How many hits (50)'},
  by: {value: 'AXIS', choices: ['day', 'project', 'model', 'agent'], help: 'What to group by (day)'},
  mouse: {help: 'Use the mouse; --no-mouse leaves it to the terminal'},
  sort: {
    value: 'COLUMN',
    choices: ['event', 'runs', 'time', 'p95', 'blocks', 'errors'],
    help: 'What to sort by (event)',
  },
  classificationMap: {value: 'FILE', help: "Recommended nodes by class, in place of the project's map"},
  dormancy: {value: 'FILE', help: "Which nodes are dormant, in place of the project's file"},
  classRules: {value: 'FILE', help: 'Keyword rules that replace the built-in classifier'},
  routerConfig: {value: 'FILE', help: "Router bundles, in place of the project's"},
  discipline: {
    value: 'NAME',
    isMultiple: true,
    help: 'A script that enforces discipline, in place of the default names',
  },
  compare: {value: 'WHEN', help: 'Set before and after this date side by side'},
  missed: {help: 'Only missed activations'},
  rework: {help: 'Only turns that ended in rework'},
  format: {value: 'FORMAT', choices: ['markdown', 'json', 'otlp'], help: 'What to write or send (markdown)'},
  output: {value: 'FILE', help: 'Write to a new file instead of stdout'},
  force: {help: 'Overwrite the output file'},
  keepSecrets: {help: 'Do not mask keys, tokens and passwords'},
  includeText: {help: 'Put message text in OpenTelemetry spans'},
  scope: {value: 'SCOPE', choices: ['user', 'project', 'local'], help: 'Which settings file to change (user)'},
  yes: {help: 'Do not ask first'},
  runsDir: {value: 'DIR', help: 'Where runs are recorded'},
  episodesDir: {value: 'DIR', help: 'Also append each finished turn to an episode file here'},
} as const satisfies Record<string, Flag>;

export type FlagName = keyof typeof FLAGS;

type ValueOf<Spec> = Spec extends {readonly isMultiple: true}
  ? readonly string[]
  : Spec extends {readonly choices: ReadonlyArray<infer Choice>}
    ? Choice
    : Spec extends {readonly value: string}
      ? string
      : boolean;

export type Flags = {readonly [Name in FlagName]?: ValueOf<(typeof FLAGS)[Name]>};

export const flagSpec = (name: FlagName): Flag => FLAGS[name];
export const flagSpelling = (name: string): string =>
  `--${name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;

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
const REPORT_FLAGS = ['json', 'project', 'session', 'since', 'until', ...SOURCE_FLAGS] as const;
const EPISODE_FLAGS = [...REPORT_FLAGS, 'classificationMap', 'dormancy', 'classRules', 'routerConfig'] as const;

/** What the explorer itself takes. */
export const EXPLORER_FLAGS: readonly FlagName[] = [...EPISODE_FLAGS, 'all', 'mouse'];

/** Parsing, help and shell completion all read this table. */
export const COMMANDS: Readonly<Record<string, CommandSpec>> = {
  sessions: {help: 'List sessions, newest first', flags: [...REPORT_FLAGS, 'all'], load: () => import('./sessions.js')},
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
      'project',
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
