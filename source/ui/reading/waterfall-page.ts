import {activeClock, waterfallOf, type Clock, type WaterfallStep} from '../../analysis/reading/waterfall.js';
import {costDrivers} from '../../analysis/usage/cost-drivers.js';
import {type TurnCost} from '../../analysis/usage/turn-costs.js';
import {dotted, formatBytes, formatCost, formatDuration} from '../../base/text/format.js';
import {pad, safeLine} from '../../base/text/terminal-text.js';
import {type Session} from '../../session/model.js';
import {columnLayout, type Column} from '../columns.js';
import {bold, span, type Line, type Span, type Tone} from '../line.js';
import {type Page} from '../page.js';
import {agentPlace, rowPlace} from './places.js';
import {rowCells} from './row-cells.js';
import {wrap} from './wrap.js';

/** Each kind has its own fill, so that the picture reads without colour. */
const LOOKS: Readonly<Record<WaterfallStep['kind'], {readonly fill: string; readonly tone: Tone}>> = {
  model: {fill: '░', tone: 'inferred'},
  wait: {fill: '·', tone: 'warning'},
  tool: {fill: '█', tone: 'tool'},
  hook: {fill: '▄', tone: 'hook'},
  agent: {fill: '▓', tone: 'agent'},
};
const DEEPEST_INDENT = 6;

const resultSize = ({kind, row}: WaterfallStep): number =>
  kind === 'tool' && row.kind === 'tool' ? (row.call.result?.text.length ?? 0) : 0;

const ORDERS: Readonly<Record<string, (step: WaterfallStep) => number>> = {
  'in order': () => 0,
  'longest first': ({start, end}) => end - start,
  'largest result first': resultSize,
};

const hasFailed = ({kind, row}: WaterfallStep): boolean =>
  kind === 'tool' && row.kind === 'tool' && row.call.result?.isError === true;

function stepLine(step: WaterfallStep, session: Session): Line {
  const {kind, row, depth, agent} = step;
  const indent = span(depth > 0 ? `${' '.repeat(Math.min(depth, DEEPEST_INDENT))}└ ` : '', 'muted');
  if (agent) return [indent, span(safeLine(agent.type), 'agent'), span(` ${safeLine(agent.task)}`)];
  const {label, text} = rowCells(row, session);
  if (kind === 'wait') return [span('waits to start: ', 'warning'), span(label.text, 'muted')];
  if (kind !== 'model') return [indent, label, span(hasFailed(step) ? ' ✗ ' : ' ', 'bad'), ...text];
  const said = row.kind === 'tool' ? [span('writes the next call')] : text;
  return [span('model ', 'inferred'), ...said.map((piece) => span(piece.text, 'muted'))];
}

function barLine({kind, start, end}: WaterfallStep, {elapsedAt, totalMs}: Clock, cells: number): Line {
  const cellAt = (at: number): number => (elapsedAt(at) / (totalMs || 1)) * cells;
  const first = Math.min(cells - 1, Math.round(cellAt(start)));
  const isSliver = cellAt(end) - cellAt(start) < 0.5;
  const {fill, tone} = LOOKS[kind];
  return [
    span(' '.repeat(first)),
    span(isSliver ? '▏' : fill.repeat(Math.max(1, Math.round(cellAt(end)) - first)), tone),
  ];
}

function columnsFor(session: Session, clock: Clock, width: number): Array<Column<WaterfallStep>> {
  const cells = Math.max(8, Math.floor(width * 0.33));
  const tookOf = ({isEstimate, start, end}: WaterfallStep): Span =>
    isEstimate ? span(`~${formatDuration(end - start)}`, 'inferred') : span(formatDuration(end - start || null));
  return [
    {title: 'step', cell: (step) => stepLine(step, session)},
    {
      title: 'result',
      width: 7,
      align: 'right',
      needs: 70,
      cell: (step) => span(resultSize(step) >= 1000 ? formatBytes(resultSize(step)) : '', 'muted'),
    },
    {title: 'took', width: 7, align: 'right', cell: tookOf},
    {
      title: `0${pad(formatDuration(clock.totalMs), cells - 1, 'right')}`,
      width: cells,
      cell: (step) => barLine(step, clock, cells),
    },
  ];
}

function legendOf(steps: readonly WaterfallStep[], {pausedMs}: Clock): Line {
  const entries = Object.entries(LOOKS).flatMap(([name, {fill, tone}]) => {
    const own = steps.filter(({kind}) => kind === name);
    const time = formatDuration(activeClock(own, 0).totalMs);
    return own.length > 0
      ? [span(`${fill} ${name} ${own.some(({isEstimate}) => isEstimate) ? '~' : ''}${time}  `, tone)]
      : [];
  });
  return [...entries, span(pausedMs > 0 ? `(${formatDuration(pausedMs)} idle left out)` : '', 'muted')];
}

function costLine(turn: TurnCost): Line {
  const causes = costDrivers(turn)
    .filter(({costUsd}) => costUsd >= 0.005)
    .map(({cause, costUsd}) => `${formatCost({costUsd, isPartial: false})} ${cause}`);
  return [bold(formatCost(turn.spend)), span(causes.length > 0 ? ` = ${dotted(...causes)}` : '', 'muted')];
}

/** Where one turn's time and money went. */
export const waterfallPage = (session: Session, turn: TurnCost): Page => ({
  title: `Turn ${turn.number}`,
  async load() {
    const steps = waterfallOf(turn.rows, session);
    const clock = activeClock(steps);
    const [cost, legend] = [costLine(turn), legendOf(steps, clock)];
    return {
      modes: Object.keys(ORDERS),
      empty: 'Nothing in this turn has a recorded time.',
      layout(width, mode) {
        const {heading, line} = columnLayout(columnsFor(session, clock, width), width);
        const rank = Object.values(ORDERS)[mode]!;
        return {
          header: [[bold(safeLine(turn.prompt?.text ?? ''), 'user')], ...wrap(cost, width), legend, heading],
          items: [...steps.entries()]
            .sort((a, b) => rank(b[1]) - rank(a[1]))
            .map(([index, step]) => ({
              key: String(index),
              line: () => line(step),
              open: () => (step.agent ? agentPlace(session, step.agent) : rowPlace(session, undefined, step.row)),
            })),
        };
      },
    };
  },
});
