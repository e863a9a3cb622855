import {subagentNamed, subagentsOf} from '../../analysis/reading/links.js';
import {readRawLine, sourcesOf, type RawLine} from '../../analysis/reading/raw-lines.js';
import {rowSummary} from '../../analysis/reading/row-summary.js';
import {openSpill} from '../../analysis/reading/spill.js';
import {whyNoLog} from '../../analysis/reading/subagent-tree.js';
import {teammateSessions} from '../../analysis/reading/teammates.js';
import {dotted, formatDuration} from '../../base/text/format.js';
import {safeLine} from '../../base/text/terminal-text.js';
import {localDay, localTime} from '../../base/time.js';
import {type Row, type Session, type Subagent} from '../../session/model.js';
import {span, spread, type Line} from '../line.js';
import {type Page} from '../page.js';
import {blockItems, passage, remark, type Block, type Link} from './blocks.js';
import {pathEnd} from './captions.js';
import {json} from './code.js';
import {agentPlace} from './places.js';
import {rowBlocks} from './row-blocks.js';
import {rowCells} from './row-cells.js';
import {plain} from './wrap.js';

const MODES = ['content', 'raw JSON'];

function agentBlocks(session: Session, agent: Subagent, ownSession: string | undefined): Block[] {
  if (agent.evidence === 'none' && !ownSession)
    return remark(`The subagent has no rows here: ${whyNoLog(agent)}.`, 'warning');
  const line = [span(`→ Open the subagent ${safeLine(agent.type)}:`, 'agent'), span(` ${safeLine(agent.task)}`)];
  return [{line, open: () => (ownSession ? {place: {sessionId: ownSession}} : agentPlace(session, agent))}];
}

function innerLink(session: Session, row: Row): Link {
  const {label, text, status = []} = rowCells(row, session);
  return {
    line: [span('→ ', 'accent'), label, span(' '), ...text, span(' '), ...status],
    open: () => ({page: detailPage(session, row)}),
  };
}

function ownBlocks(row: Row, session: Session): Block[] {
  const result = row.kind === 'tool' ? row.call.result : undefined;
  if (!result) return rowBlocks(row, session);
  const spill = result.spillPath ? openSpill(session, result.spillPath) : undefined;
  if (spill && 'parts' in spill) {
    return [...rowBlocks(row, session, spill.parts), ...remark(`Read from ${spill.file}`)];
  }
  const loss =
    spill && `The whole output is gone (tool-results/${spill.file}: ${spill.problem}). The log keeps only its start.`;
  return [...remark(loss, 'warning'), ...rowBlocks(row, session)];
}

function childBlocks(child: Row<'hook' | 'event'>, session: Session): Block[] {
  if (child.kind === 'hook') return rowBlocks(child, session);
  // An event's payload repeats its row's input or output, and is in the raw JSON below.
  const {event, at, durationMs} = child.event;
  const facts = dotted(at === undefined ? 'no time' : localTime(at), formatDuration(durationMs));
  return passage(facts, plain('muted'), {title: `Event ${event}`});
}

function rawBlocks(raw: RawLine, row: Row): Block[] {
  const {file, line} = raw.source;
  const title = `Raw JSON · line ${line}${file === row.source.file ? '' : ` of ${file}`}`;
  return 'parts' in raw
    ? passage(raw.parts, json, {title})
    : passage(`Cannot be read: ${raw.problem}`, plain('bad'), {title});
}

function headerOf(row: Row, session: Session, width: number): Line[] {
  const {label, text, status = []} = rowCells(row, session);
  const isSpoken = row.kind === 'prompt' || row.kind === 'reply' || row.kind === 'thinking';
  const model = 'model' in row ? safeLine(row.model ?? '') : '';
  const when = row.at === undefined ? '' : `  ${localDay(row.at)} ${localTime(row.at)}`;
  const subject = isSpoken ? [span(model, 'muted')] : text;
  return [
    spread([label, span(' '), ...subject], [span(' '), ...status, span(when, 'muted')], width),
    [span(pathEnd(`${row.source.file}:${row.source.line}`, width), 'muted')],
    [span('─'.repeat(width), 'muted')],
  ];
}

/** Everything about one row, down to the log lines that it was made from. */
export const detailPage = (session: Session, row: Row): Page => ({
  title: rowSummary(row, session).label,
  async load({history}) {
    const raw = sourcesOf(row).flatMap((source) => rawBlocks(readRawLine(source), row));
    const reporter = row.kind === 'notice' && row.topic === 'task' ? subagentNamed(session, row.label) : undefined;
    const agents = reporter ? [reporter] : subagentsOf(row, session);
    const ownSessions = await teammateSessions(history, session, agents);
    const content = [
      ...agents.flatMap((agent) => agentBlocks(session, agent, ownSessions.get(agent.id))),
      ...ownBlocks(row, session),
      ...(row.kind === 'tool' ? (row.call.inner ?? []) : []).map((inner) => innerLink(session, inner)),
      ...row.children.flatMap((child) => childBlocks(child, session)),
      ...raw,
    ];
    return {
      modes: MODES,
      layout: (width, mode) => ({
        header: headerOf(row, session, width),
        items: blockItems(mode === 0 ? content : raw, width),
      }),
    };
  },
});
