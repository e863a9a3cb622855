import {sumOf} from '../../base/collections.js';
import {dotted, formatCost, formatCount, formatDuration, formatUsd, plural} from '../../base/text/format.js';
import {type Session} from '../../session/model.js';
import {notItemisedSpend, spendOf} from '../../session/usage.js';
import {costNotes} from '../usage/cost-notes.js';
import {type ContextReport} from './findings.js';
import {type HookWait} from './hook-waits.js';
import {type RebuildCause} from './rebuilds.js';
import {type ThreadContext} from './thread-context.js';
import {approvalName} from './time-advice.js';
import {occurrencesIn, type Occurrence} from './totals.js';
import {type Unused} from './unused.js';

export const ESTIMATE_NOTE = 'Prices are estimates of what each change would have saved in this period.';

const CAUSES: Readonly<Record<RebuildCause, string>> = {
  pause: "after a pause past the cache's life",
  model: 'after a change of model',
  tools: 'after a change to the tool list',
  system: 'after a change to the system prompt',
  history: 'after earlier messages were cleared or rewound',
  unknown: 'with no cause in the log',
};

const terms = (...amounts: ReadonlyArray<readonly [usd: number, what: string]>): string =>
  amounts
    .filter(([usd]) => usd > 1e-7)
    .map(([usd, what]) => `${usd < 0.005 ? '<$0.01' : formatUsd(usd)} ${what}`)
    .join(', ');

/** How a thread's cost adds up, and why it is too low if it is. Given `session`, they are about its whole cost. */
export function threadNotes({parts, droppedUsd, outputUsd, spend}: ThreadContext, session?: Session): string[] {
  if (spend.costUsd === null) return costNotes(spend);
  const whole = session ? spendOf(session.usage) : spend;
  const notItemised = notItemisedSpend(session?.usage ?? []).costUsd ?? 0;
  const sum = terms(
    [sumOf(parts, ({costUsd}) => costUsd), 'these parts'],
    [droppedUsd < 0.005 ? 0 : droppedUsd, 'dropped parts'],
    [outputUsd, 'output'],
    [(whole.costUsd ?? 0) - notItemised - spend.costUsd, 'subagents'],
    [notItemised, session?.forkOf ? 'not itemised or inherited' : 'not itemised'],
  );
  return [`${formatCost(whole)}: ${sum}`, ...costNotes(whole)];
}

export function reportSum({spend, parts, outputUsd, notItemisedUsd}: ContextReport): string {
  const sum = terms(
    [sumOf(parts, ({costUsd}) => costUsd), 'context'],
    [outputUsd, 'output'],
    [notItemisedUsd, 'not itemised'],
  );
  return spend.costUsd === null ? 'No cost is known.' : `${formatCost(spend)}: ${sum}`;
}

/** A titled list of figures, each with what it is the price of. */
export type Section = {
  readonly title: string;
  readonly lines: ReadonlyArray<readonly [figure: string, text: string, behind?: readonly Occurrence[] | HookWait]>;
};

const unusedLines = (unused: readonly Unused[]): Section['lines'] =>
  unused.map(({kind, name, costUsd, sessions, occurrences}) => [
    formatUsd(costUsd),
    `${kind === 'mcp' ? 'MCP server' : 'skill'} ${name}, in ${plural(sessions.length, 'session')}`,
    occurrences ?? occurrencesIn(sessions),
  ]);

export const unusedSections = ({unused, failedServers}: ContextReport): Section[] => [
  {title: 'Sent and never used', lines: unusedLines(unused.filter(({isRemovable}) => isRemovable))},
  {
    title: 'MCP servers that failed to start',
    lines: failedServers.map(({name, error, sessions}) => [`${sessions}×`, `${name}: ${error}`]),
  },
  {
    title: 'Never used, and built in or not defined on this machine',
    lines: unusedLines(unused.filter(({isRemovable}) => !isRemovable)),
  },
];

export const rebuildSection = ({rebuilds}: ContextReport): Section => ({
  title: 'Cache rebuilds',
  lines: rebuilds.map(({cause, count, tokens, costUsd, occurrences}) => [
    formatUsd(costUsd),
    `${count}× ${CAUSES[cause]}, ${formatCount(tokens)} tokens in all`,
    occurrences,
  ]),
});

export function waitSections({hooks, approvals}: ContextReport): Section[] {
  const total = (items: ReadonlyArray<{waitMs: number}>): string => {
    const waitMs = sumOf(items, (item) => item.waitMs);
    return waitMs > 0 ? `: at least ${formatDuration(waitMs)}` : '';
  };
  return [
    {
      title: `Waiting for hooks${total(hooks)}`,
      lines: hooks
        .filter(({waitMs}) => waitMs > 0)
        .map((hook) => [
          formatDuration(hook.waitMs),
          `${hook.event}, ${plural(hook.timedRuns, 'timed run')}: ${hook.name}`,
          hook,
        ]),
    },
    {
      title: `Waiting at permission prompts${total(approvals)}`,
      lines: approvals.map((approval) => [
        formatDuration(approval.waitMs || null),
        `${approvalName(approval)}: ${dotted(approval.approved > 0 && `approved ${approval.approved}×`, approval.rejected > 0 && `refused ${approval.rejected}×`)}`,
        approval.occurrences,
      ]),
    },
  ];
}
