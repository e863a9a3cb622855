import {isHidden, type Row, type Session, type Thread} from '../../source/session/model.js';
import {loadSessions} from '../../source/session/walk-sessions.js';
import {type Fields} from '../support/records.js';
import {inHome, SESSION, writeSession} from '../support/world.js';

/** Every session in the scratch home, or under the given paths. */
export const readAll = (...paths: string[]): Session[] => loadSessions(paths.length > 0 ? paths : [inHome()]).sessions;

export const read = (id = SESSION): Session => readAll().find((session) => session.id === id)!;

export function sessionOf(...lines: Array<Fields | string>): Session {
  writeSession(lines);
  return read();
}

function describeRow(row: Row): string {
  if (row.kind === 'tool') return `tool ${row.call.isInTranscript ? row.call.id : row.text}`;
  if (row.kind === 'hook') return `hook ${row.run.name}`;
  if (row.kind === 'event') return `event ${row.event.event}`;
  if (row.kind === 'unknown') return `unknown ${row.label}`;
  return `${row.kind === 'notice' ? row.topic : row.kind} ${row.text}`.trim();
}

/** The rows that are shown by default, a short line each, with their children in brackets. */
export const linesOf = ({rows}: Thread): string[] =>
  rows
    .filter((row) => !isHidden(row))
    .map((row) => describeRow(row) + (row.children.length > 0 ? ` [${row.children.map(describeRow).join(', ')}]` : ''));

export const timelineOf = (...lines: Array<Fields | string>): string[] => linesOf(sessionOf(...lines).main);

/** Each subagent's call and parent. */
export const linksOf = ({subagents}: Session): Record<string, [string | undefined, string | undefined]> =>
  Object.fromEntries(subagents.map(({id, toolUseId, parentId}) => [id, [toolUseId, parentId]]));
