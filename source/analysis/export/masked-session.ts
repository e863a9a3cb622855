import {textOf} from '../../base/files/json.js';
import {rowsOfKind, threadsOf, type Row, type Session} from '../../session/model.js';
import {taskLine} from '../../session/subagents.js';
import {titleLine, uncutCaption} from '../../session/title.js';
import {type SecretMasker} from '../secrets/masker.js';
import {shownRows} from '../session-json.js';

async function maskedRow(row: Row, masker: SecretMasker): Promise<Row> {
  const input = row.kind === 'tool' ? row.call.input : row.kind === 'event' ? row.event.input : undefined;
  // Such a text is the input's values without their names, and only its name gives a password away.
  const isFlattened = input !== undefined && row.text === textOf(input);
  const bare = row.kind === 'tool' ? {...row, call: {...row.call, inner: undefined}} : row;
  const masked = await masker.json({...bare, text: isFlattened ? '' : row.text, children: []});
  if (masked.kind === 'tool' && row.kind === 'tool' && row.call.inner) {
    Object.assign(masked.call, {inner: await maskedRows(row.call.inner, masker)});
  }
  const text = isFlattened ? textOf(await masker.json(input)) : masked.text;
  const children = (await maskedRows(row.children, masker)) as Row['children'];
  return masked.kind === 'event'
    ? {...masked, text, children, event: {...masked.event, text}}
    : {...masked, text, children};
}

async function maskedRows(rows: readonly Row[], masker: SecretMasker): Promise<Row[]> {
  const masked: Row[] = [];
  for (const row of shownRows(rows)) masked.push(await maskedRow(row, masker));
  return masked;
}

/** The session with its title and its subagents' tasks masked, each from the whole text that it was cut from. */
export async function withMaskedCaptions(session: Session, masker: SecretMasker): Promise<Session> {
  const calls = new Map(
    threadsOf(session).flatMap(({rows}) => rowsOfKind(rows, 'tool').map((row) => [row.call.id, row])),
  );
  const subagents = [];
  for (const agent of session.subagents) {
    const starter = calls.get(agent.toolUseId ?? '');
    const task = uncutCaption(agent.task, starter ? [...agent.rows, starter] : agent.rows, taskLine);
    subagents.push({...agent, task: taskLine(await masker.text(task))});
  }
  const title = uncutCaption(session.title, session.main.rows, titleLine);
  return {...session, title: titleLine(await masker.text(title)), subagents};
}

/** A copy for export, without its hidden rows. The lists beside the threads only feed counts, and are not masked. */
export async function maskedSession(whole: Session, masker: SecretMasker): Promise<Session> {
  const session = await withMaskedCaptions(whole, masker);
  const {project, repository, branch} = session;
  const subagents = [];
  for (const {rows, ...agent} of session.subagents) {
    subagents.push({...(await masker.json(agent)), rows: await maskedRows(rows, masker)});
  }
  return {
    ...session,
    ...(await masker.json({project, repository, branch})),
    main: {rows: await maskedRows(session.main.rows, masker)},
    subagents,
  };
}
