import {InputError} from '../base/input-error.js';
import {isoTime} from '../base/time.js';
import {type Source} from '../formats/entry.js';
import {type HookRun} from '../session/hooks/hook-run.js';
import {scriptName} from '../session/hooks/script-name.js';
import {isHidden, type Row, type Session, type Subagent} from '../session/model.js';
import {waitOf} from './reading/status.js';
import {callsMadeBy, spendOfAgent} from './reading/subagent-tree.js';
import {summaryJson} from './summary-json.js';
import {summarise} from './summary.js';

type Json = Record<string, unknown>;

const sourceJson = ({file, line}: Source): {file: string; line: number} => ({file, line});

export const subagentJson = ({id, type, task, toolUseId, parentId, isInternal}: Subagent): Json => ({
  id,
  type,
  task,
  toolUseId: toolUseId ?? null,
  parentId: parentId ?? null,
  internal: isInternal,
});

function subagentFigures(session: Session, agent: Subagent): Json {
  const {tokens, costUsd, isPartial} = spendOfAgent(session, agent);
  const {evidence, inheritedFrom = null} = agent;
  return {toolCalls: callsMadeBy(session, agent), tokens, costUsd, costIsPartial: isPartial, evidence, inheritedFrom};
}

function runJson(run: HookRun, project: string | undefined): Json {
  const {event, name, command, outcome, durationMs, exitCode, stdout, stderr, context} = run;
  const script = command === undefined ? null : run.isSelfReported ? command : scriptName(command, project);
  return {event, matcher: name, script, command, outcome, durationMs, exitCode, stdout, stderr, context};
}

function detailsJson(row: Row, project: string | undefined): Json {
  switch (row.kind) {
    case 'tool': {
      const {id, name, input, action, result, durationMs, agentIds} = row.call;
      const text = [`${name} ${row.text}`.trim(), result?.text].filter(Boolean).join('\n\n');
      const outcome = {output: result?.text ?? null, isError: result?.isError ?? null, exitCode: result?.exitCode};
      return {
        text,
        toolUseId: id,
        name,
        action: action.kind,
        input,
        ...outcome,
        durationMs,
        waitMs: waitOf(row),
        agentIds,
      };
    }
    case 'hook':
      return runJson(row.run, project);
    case 'event':
      return {event: row.event.event, text: row.text || [row.event.event, row.event.value].join(' ').trim()};
    case 'notice':
      return {topic: row.topic, label: row.label, agentId: row.agentId, from: row.from};
    case 'unknown':
      return {label: row.label, text: row.text || row.label};
    case 'compaction':
      return {trigger: row.trigger, preTokens: row.preTokens};
    default:
      return {};
  }
}

function childrenJson(row: Row, project: string | undefined): Json[] | undefined {
  const children = [...((row.kind === 'tool' && row.call.inner) || []), ...row.children];
  return children.length > 0 ? children.map((child) => rowJson(child, project)) : undefined;
}

export const rowJson = (row: Row, project: string | undefined): Json => ({
  kind: row.kind,
  at: isoTime(row.at),
  text: row.text,
  source: sourceJson(row.source),
  ...detailsJson(row, project),
  children: childrenJson(row, project),
});

/** By id, or by a prefix that only one subagent has. */
export function findSubagent({id, subagents}: Session, wanted: string): Subagent {
  const matches = subagents.filter((agent) => agent.id.startsWith(wanted));
  const found = matches.length === 1 ? matches[0] : matches.find((agent) => agent.id === wanted);
  if (!found)
    throw new InputError(`session ${id} has ${matches.length > 0 ? 'more than one' : 'no'} subagent ${wanted}`);
  return found;
}

export const shownRows = (rows: readonly Row[]): readonly Row[] => rows.filter((row) => !isHidden(row));

export const sessionJson = (session: Session, rows: readonly Row[]): Json => ({
  session: summaryJson({...summarise(session), repository: session.repository}),
  subagents: session.subagents.map((agent) => ({...subagentJson(agent), ...subagentFigures(session, agent)})),
  timeline: rows.map((row) => rowJson(row, session.project)),
});
