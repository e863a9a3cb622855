import {withoutMarkup} from '../../analysis/reading/row-summary.js';
import {
  branchesOf,
  callsMadeBy,
  reportOf,
  spendOfAgent,
  whyNoLog,
  workingTimeOf,
  type Branch,
} from '../../analysis/reading/subagent-tree.js';
import {teammateSessions} from '../../analysis/reading/teammates.js';
import {sumOf} from '../../base/collections.js';
import {dotted, formatCost, formatCount, formatDuration, plural, shortId} from '../../base/text/format.js';
import {safeLine} from '../../base/text/terminal-text.js';
import {type Session, type Subagent} from '../../session/model.js';
import {partialReason, sumSpends, tokenTotal, type Spend} from '../../session/usage.js';
import {columnLayout, type Column} from '../columns.js';
import {bold, span, type Line} from '../line.js';
import {type Page} from '../page.js';
import {agentPlace} from './places.js';

type Node = {
  readonly agent: Subagent;
  readonly spend: Spend;
  readonly calls: number;
  /** The session in which a teammate ran. */
  readonly ownSession?: string;
  readonly guide: string;
  readonly guideBelow: string;
};

const DEEPEST_GUIDE = 8;

function withGuides(branches: readonly Branch[]): Array<Omit<Node, 'spend' | 'calls'>> {
  const trunks: string[] = [];
  return branches.map(({agent, depth, isLast}, index) => {
    const above = trunks.slice(Math.max(1, depth - DEEPEST_GUIDE), depth).join('');
    trunks[depth] = depth === 0 ? '' : isLast ? '  ' : '│ ';
    const hasChildren = (branches[index + 1]?.depth ?? 0) > depth;
    return {
      agent,
      guide: depth === 0 ? '' : above + (isLast ? '└ ' : '├ '),
      guideBelow: above + trunks[depth] + (hasChildren ? '│ ' : '  '),
    };
  });
}

const COLUMNS: ReadonlyArray<Column<Node>> = [
  {
    title: 'type and task',
    cell: ({agent: {type, task, isInternal}, guide}) => [
      span(guide, 'muted'),
      bold(safeLine(type), isInternal ? 'muted' : 'agent'),
      span(isInternal ? ' (internal) ' : ' ', 'muted'),
      span(safeLine(task)),
    ],
  },
  {title: 'time', width: 7, align: 'right', cell: ({agent}) => formatDuration(workingTimeOf(agent))},
  {title: 'calls', width: 5, align: 'right', cell: ({calls}) => formatCount(calls)},
  {title: 'tokens', width: 6, align: 'right', cell: ({spend}) => formatCount(tokenTotal(spend.tokens))},
  {title: 'cost', width: 8, align: 'right', needs: 60, cell: ({spend}) => formatCost(spend)},
];

function lastMessageLine({agent, guideBelow, ownSession}: Node, session: Session): Line {
  if (ownSession) return [span(`${guideBelow}(a session of its own, ${shortId(ownSession)})`, 'muted')];
  const report = safeLine(withoutMarkup(reportOf(session, agent) ?? ''));
  const remark =
    agent.evidence === 'none'
      ? `(${whyNoLog(agent)}) `
      : agent.inheritedFrom
        ? `(from ${shortId(agent.inheritedFrom)}) `
        : '';
  return [span(guideBelow + ((remark + report).trimEnd() || '(no message)'), 'muted')];
}

const ORDERS: Readonly<Record<string, ((node: Node) => number) | undefined>> = {
  tree: undefined,
  'dearest first': ({spend}) => spend.costUsd ?? 0,
  'longest first': ({agent}) => workingTimeOf(agent) ?? 0,
};

/** Every subagent under its parent, with its own figures and its last message. */
export const subagentTreePage = (session: Session): Page => ({
  title: 'Subagents',
  async load({history}) {
    const ownSessions = await teammateSessions(history, session, session.subagents);
    const nodes = withGuides(branchesOf(session)).map((node) => ({
      ...node,
      spend: spendOfAgent(session, node.agent),
      calls: callsMadeBy(session, node.agent),
      ownSession: ownSessions.get(node.agent.id),
    }));
    const spend = sumSpends(nodes.map((node) => node.spend));
    const unconfirmed = nodes.filter(({agent}) => agent.isUnconfirmed).length;
    const totals = dotted(
      plural(nodes.length - unconfirmed, 'subagent') + (unconfirmed > 0 ? `, and ${unconfirmed} that left no log` : ''),
      plural(
        sumOf(nodes, ({calls}) => calls),
        'call',
      ),
      formatCost(spend),
      partialReason(spend),
    );
    return {
      modes: Object.keys(ORDERS),
      empty: 'This session started no subagent.',
      layout(width, mode) {
        const {heading, line} = columnLayout(COLUMNS, width);
        const rank = Object.values(ORDERS)[mode];
        const shown = rank
          ? nodes.map((node) => ({...node, guide: '', guideBelow: '  '})).sort((a, b) => rank(b) - rank(a))
          : nodes;
        return {
          header: nodes.length > 0 ? [[span(totals)], heading] : [],
          items: shown.flatMap((node) => [
            {
              key: node.agent.id,
              line: () => line(node),
              open: () => (node.ownSession ? {place: {sessionId: node.ownSession}} : agentPlace(session, node.agent)),
            },
            {line: () => lastMessageLine(node, session)},
          ]),
        };
      },
    };
  },
});
