import {type HookOrigin} from './hook-map.js';
import {type Incidents, type ScriptFacts} from './tally.js';
import {sightingsIn, type ProjectTallies, type WasInPlace} from './sightings.js';

export type HookFigures = Required<Incidents> & {
  observed: number;
  inferred: number;
  /** Guesses, apart from `inferred`: today's settings match, and nothing shows that the hook was there at the time. */
  inferredFromNewerSettings: number;
  /** How long the agent waited. */
  addedMs: number;
  /** The runs that the agent waited for and that were not timed. `addedMs` is too low by their time. */
  untimedRuns: number;
  readonly durations: number[];
  readonly days: Map<string, {observed: number; inferred: number}>;
};

/** One script under one matcher. */
export type HookRow = HookFigures & {
  readonly event: string;
  /** The recorded name, such as `PreToolUse:Bash`; for a hook that never fired, its event and pattern. */
  readonly matcher: string;
  readonly script: string;
  readonly commands: Set<string>;
  readonly origins: Map<string, HookOrigin>;
  plugin?: string;
  label?: string;
  /** Set on a configured hook with no run. `not visible`: these logs would not show one. */
  readonly idle?: 'never seen' | 'not visible' | 'disabled';
  /** Why a disabled hook is off. */
  readonly offBecause?: string;
};

const SUMMED = [
  'observed',
  'inferred',
  'inferredFromNewerSettings',
  'blocks',
  'errors',
  'timeouts',
  'addedMs',
  'untimedRuns',
  'contextBytes',
] as const;

const noFigures = (): HookFigures => ({
  observed: 0,
  inferred: 0,
  inferredFromNewerSettings: 0,
  blocks: 0,
  errors: 0,
  timeouts: 0,
  addedMs: 0,
  untimedRuns: 0,
  contextBytes: 0,
  durations: [],
  days: new Map(),
});

export const emptyRow = (event: string, matcher: string, script: string): HookRow => ({
  event,
  matcher,
  script,
  commands: new Set(),
  origins: new Map(),
  ...noFigures(),
});

export function addFacts(row: HookRow, {command, origin, plugin, label}: Partial<ScriptFacts>): void {
  row.plugin ??= plugin;
  row.label ??= label;
  if (command) row.commands.add(command);
  if (origin) row.origins.set(origin.file + origin.pattern, origin);
}

function addDay({days}: HookFigures, day: string, observed: number, inferred: number): void {
  const counts = days.getOrInsertComputed(day, () => ({observed: 0, inferred: 0}));
  counts.observed += observed;
  counts.inferred += inferred;
}

export function hookRows(
  sessions: readonly ProjectTallies[],
  wasInPlace: WasInPlace = sightingsIn(sessions),
): HookRow[] {
  const matchers = new Map<string, Map<string, HookRow>>();
  for (const {
    project,
    value: {scripts, tallies, endedAt},
  } of sessions) {
    for (const [index, matcher, day, observed, inferred, addedMs, durations, incidents] of tallies) {
      const facts = scripts[index]!;
      const rows = matchers.getOrInsertComputed(matcher, () => new Map<string, HookRow>());
      const row = rows.getOrInsertComputed(facts.script, () => emptyRow(facts.event, matcher, facts.script));
      addFacts(row, facts);
      if (facts.isGuess && !wasInPlace(project, facts.event, facts.script, endedAt)) {
        row.inferredFromNewerSettings += inferred;
        continue;
      }
      if (day) addDay(row, day, observed, inferred);
      row.observed += observed;
      row.inferred += inferred;
      if (!facts.isAsync) row.untimedRuns += Math.max(0, observed + inferred - durations.length);
      row.addedMs += addedMs;
      for (const duration of durations) row.durations.push(duration);
      if (incidents) for (const name in incidents) row[name as keyof Incidents] += incidents[name as keyof Incidents]!;
    }
  }
  return [...matchers.values()].flatMap((rows) => [...rows.values()]);
}

export function sumFigures(rows: readonly HookFigures[]): HookFigures {
  const sum = noFigures();
  for (const row of rows) {
    for (const name of SUMMED) sum[name] += row[name];
    for (const duration of row.durations) sum.durations.push(duration);
    for (const [day, {observed, inferred}] of row.days) addDay(sum, day, observed, inferred);
  }
  return sum;
}

const sorted = new WeakMap<readonly number[], Float64Array>();

/** By nearest rank, so it is always a time that a run took. Null when no run was timed. */
export function percentile(durations: readonly number[], share: number): number | null {
  if (!sorted.has(durations)) sorted.set(durations, new Float64Array(durations).sort());
  return sorted.get(durations)![Math.ceil(share * durations.length) - 1] ?? null;
}

/** The time added, with each run that was not timed taken to be a median one. */
export const likelyAddedMs = ({addedMs, untimedRuns, durations}: HookFigures): number =>
  addedMs + untimedRuns * (percentile(durations, 0.5) ?? 0);

/** Whether all that speaks for the row is today's settings. */
export const isOnlyGuessed = (row: HookRow): boolean =>
  row.inferredFromNewerSettings > 0 && row.observed + row.inferred === 0;

/** What people are shown for a script: an inline hook's words rather than its hash. */
export const rowLabel = ({script, label}: Pick<HookRow, 'script' | 'label'>): string => label ?? script;
