import {dotted, formatCost, formatCount, formatDuration, plural} from '../../base/text/format.js';
import {isoTime} from '../../base/time.js';
import {commandOf} from '../../formats/action.js';
import {formatOf} from '../../formats/formats.js';
import {type Row, type Session, type Subagent, type Thread, type ToolCall} from '../../session/model.js';
import {tokenTotal} from '../../session/usage.js';
import {diffsOf} from '../reading/edits.js';
import {rowSummary} from '../reading/row-summary.js';
import {shownRows} from '../session-json.js';
import {summarise} from '../summary.js';
import {fenced, inline, prose} from './markdown-text.js';

const utc = (at: number | undefined): string | undefined => isoTime(at)?.replace(/T(.{8}).*/, ' $1 UTC');
const agentName = (id: string): string => `Subagent ${inline(id)}`;

function inputBlocks(call: ToolCall): string[] {
  const {action} = call;
  const command = commandOf(action);
  if (command) return [fenced(command, (action.kind === 'shell' && action.language) || 'sh')];
  if (action.kind === 'script') return [fenced(action.code, action.language)];
  const diffs = diffsOf(call)?.filter((diff) => diff.length > 0) ?? [];
  if (diffs.length > 0) return diffs.map((diff) => fenced(diff.map(({sign, text}) => sign + text).join('\n'), 'diff'));
  return Object.keys(call.input).length > 0 ? [fenced(JSON.stringify(call.input, undefined, 2), 'json')] : [];
}

function* callBlocks(call: ToolCall): Generator<string> {
  const {result, agentIds} = call;
  yield* inputBlocks(call);
  if (result?.text.trim()) yield fenced(result.text);
  for (const id of agentIds) yield `See ${agentName(id)}, below.`;
}

function* rowBlocks(row: Row, session: Session, level: string): Generator<string> {
  const {label, text} = rowSummary(row, session);
  const lead = (name: string, ...notes: Array<string | false>): string =>
    dotted(`**${inline(name)}**`, inline(text), ...notes);
  // The summary is one line; whatever it cannot hold follows it whole.
  const rest = (...texts: Array<string | undefined>): string[] =>
    [...new Set(texts)].flatMap((whole) => (whole?.trim() && !text.includes(whole.trim()) ? [fenced(whole)] : []));
  switch (row.kind) {
    case 'prompt':
      yield `${level} ${dotted(`Turn ${row.turn}`, utc(row.at), row.isRewind && 'rewind', row.isQueued && 'typed mid-turn')}`;
      yield* ['**Prompt**', ...prose(row.text)];
      break;
    case 'reply':
    case 'thinking':
      yield* [row.kind === 'reply' ? `**${formatOf(session.client).title}**` : '**Thinking**', ...prose(row.text)];
      break;
    case 'tool':
      yield lead(row.call.name, formatDuration(row.call.durationMs), row.call.result?.isError === true && '**failed**');
      yield* callBlocks(row.call);
      for (const inner of row.call.inner ?? []) yield* rowBlocks(inner, session, level);
      break;
    case 'hook':
      yield lead(label, formatDuration(row.run.durationMs));
      yield* rest(row.run.message, row.run.context ?? row.run.stdout, row.run.stderr);
      break;
    default:
      yield* [lead(label), ...rest(row.text)];
      if (row.kind === 'notice' && row.agentId) yield `See ${agentName(row.agentId)}, below.`;
  }
  // A row's events repeat what the row says.
  for (const child of row.children) if (child.kind === 'hook') yield* rowBlocks(child, session, level);
}

function* threadBlocks({rows}: Thread, session: Session, level: string): Generator<string> {
  for (const row of shownRows(rows)) yield* rowBlocks(row, session, level);
}

function headBlocks(session: Session): string[] {
  const summary = summarise(session);
  const counts = [
    plural(summary.prompts, 'prompt'),
    plural(summary.toolCalls, 'tool call'),
    plural(summary.subagents, 'subagent'),
  ];
  const facts = {
    Session: session.id,
    Project: dotted(session.project, session.branch),
    Time: [utc(session.startedAt), utc(session.endedAt)].filter(Boolean).join(' to '),
    Size: dotted(...counts, `${formatCount(tokenTotal(summary.tokens))} tokens`),
    'Estimated cost': formatCost(summary),
  };
  const lines = Object.entries(facts).flatMap(([name, fact]) => (fact ? [`- ${name}: ${inline(fact)}`] : []));
  return [`# ${inline(session.title)}`, lines.join('\n')];
}

const agentHead = ({id, type, task, parentId, isInternal}: Subagent): string[] => [
  `## ${agentName(id)}`,
  dotted(
    `**${inline(type)}**`,
    inline(task),
    isInternal && 'internal',
    parentId && `started by ${agentName(parentId)}`,
  ),
];

/** The document in pieces: the main thread, then each subagent in the order that they started. */
export function* exportMarkdown(session: Session): Generator<string> {
  const [title, facts] = headBlocks(session);
  yield `${title}\n\n${facts}\n`;
  for (const block of threadBlocks(session.main, session, '##')) yield `\n${block}\n`;
  for (const agent of session.subagents) {
    yield `\n${agentHead(agent).join('\n\n')}\n`;
    for (const block of threadBlocks(agent, session, '###')) yield `\n${block}\n`;
  }
}
