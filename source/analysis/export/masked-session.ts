import {textOf} from '../../base/files/json.js';
import {type Row, type Session} from '../../session/model.js';
import {taskLine} from '../../session/subagents.js';
import {titleLine} from '../../session/title.js';
import {type SecretMasker} from '../secrets/masker.js';
import {shownRows} from '../session-json.js';

/**
 * Masks a title or a task that `shorten` may have made from one of `rows`. A secret that was cut short or put on one
 * line is not recognised, so that row is masked whole and shortened again.
 */
async function maskedCaption(
  caption: string,
  rows: readonly Row[],
  shorten: (text: string) => string,
  masker: SecretMasker,
): Promise<string> {
  const source = rows.find(({kind, text}) => (kind === 'prompt' || kind === 'notice') && shorten(text) === caption);
  return source ? shorten(await masker.text(source.text)) : masker.text(caption.replace(/[!-~]+…$/, '…'));
}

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

/** The session with its title and its subagents' tasks masked. */
export async function withMaskedCaptions(session: Session, masker: SecretMasker): Promise<Session> {
  const subagents = [];
  for (const agent of session.subagents) {
    subagents.push({...agent, task: await maskedCaption(agent.task, agent.rows, taskLine, masker)});
  }
  return {...session, title: await maskedCaption(session.title, session.main.rows, titleLine, masker), subagents};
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
