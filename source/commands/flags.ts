export type Flag = {
  /** Set where two commands give one spelling different meanings. */
  readonly spelling?: string;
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
  client: {value: 'CLIENT', choices: ['claude-code', 'codex'], help: 'Only this client'},
  since: {value: 'WHEN', help: 'From a date, an ISO time or an age such as 3d'},
  until: {value: 'WHEN', help: 'Up to and including a date, or up to a time'},
  settings: {value: 'FILE', isMultiple: true, help: 'Also read hooks from this settings file'},
  demo: {help: 'Read the synthetic demo instead of your logs'},
  all: {help: 'Include what is hidden by default'},
  agent: {value: 'ID', help: 'This subagent, in place of the main thread'},
  limit: {value: 'N', help: 'At most this many'},
  live: {help: 'Only sessions that are running, those that need you first'},
  sessionOrder: {
    spelling: 'sort',
    value: 'ORDER',
    choices: ['time', 'cost', 'calls', 'hooks', 'length'],
    help: 'What to sort by (time)',
  },
  bell: {help: 'Ring the terminal bell when a session needs you'},
  by: {
    value: 'AXIS',
    choices: ['day', 'week', 'month', 'project', 'session', 'model', 'agent', 'tool', 'client'],
    help: 'What to group by (day)',
  },
  mouse: {help: 'Use the mouse; --no-mouse leaves it to the terminal'},
  sort: {
    value: 'COLUMN',
    choices: ['event', 'runs', 'time', 'p95', 'blocks', 'errors'],
    help: 'What to sort by (event)',
  },
  hookAxis: {spelling: 'by', value: 'AXIS', choices: ['script', 'plugin'], help: 'Add up each script or each plugin'},
  classificationMap: {value: 'FILE', help: "Recommended nodes by class, in place of the project's map"},
  dormancy: {value: 'FILE', help: "Which nodes are dormant, in place of the project's file"},
  classRules: {value: 'FILE', help: 'Keyword rules that replace the built-in classifier'},
  routerConfig: {value: 'FILE', help: "Router bundles, in place of the project's"},
  discipline: {
    value: 'NAME',
    isMultiple: true,
    help: 'A script that enforces discipline, in place of the default names',
  },
  compare: {value: 'WHEN', help: 'Compare before and after a date, or a recorded improvement by its name'},
  missed: {help: 'Only missed activations'},
  rework: {help: 'Only turns that ended in rework'},
  format: {value: 'FORMAT', choices: ['markdown', 'json', 'otlp'], help: 'What to write or send (markdown)'},
  output: {value: 'FILE', help: 'Write to a new file instead of stdout'},
  force: {help: 'Overwrite the output file'},
  keepSecrets: {help: 'Do not mask keys, tokens and passwords'},
  resend: {help: 'Also send the spans that this endpoint already has'},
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
/** The flag's name in camel case, as meow and the MCP tools take it. */
export const flagKey = (name: FlagName): string => flagSpec(name).spelling ?? name;
export const flagSpelling = (name: FlagName): string =>
  `--${flagKey(name).replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;

export const SOURCE_FLAGS = ['settings', 'demo'] as const;
export const REPORT_FLAGS = ['json', 'project', 'client', 'session', 'since', 'until', ...SOURCE_FLAGS] as const;
export const EPISODE_FLAGS = [...REPORT_FLAGS, 'classificationMap', 'dormancy', 'classRules', 'routerConfig'] as const;

/** What the explorer itself takes. */
export const EXPLORER_FLAGS: readonly FlagName[] = [...EPISODE_FLAGS, 'all', 'mouse', 'bell'];
