import {textOf} from '../../base/files/json.js';
import {type Row, type Session} from '../../session/model.js';
import {type SecretMasker} from '../secrets/masker.js';
import {shownRows} from '../session-json.js';

/** A title is cut to length, and the start of a secret is not recognisable. */
export const withoutCutWord = (title: string): string => title.replace(/[!-~]+…$/, '…');

async function maskedRow(row: Row, masker: SecretMasker): Promise<Row> {
  const input = row.kind === 'tool' ? row.call.input : row.kind === 'event' ? row.event.input : undefined;
  // Such a text is the input's values without their names, and only its name gives a password away.
  const isFlattened = input !== undefined && row.text === textOf(input);
  const masked = await masker.json({...row, text: isFlattened ? '' : row.text, children: []});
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

/** A copy for export, without its hidden rows. The lists beside the threads only feed counts, and are not masked. */
export async function maskedSession(session: Session, masker: SecretMasker): Promise<Session> {
  const {title, project, branch} = session;
  const subagents = [];
  for (const {rows, ...agent} of session.subagents) {
    subagents.push({...(await masker.json(agent)), rows: await maskedRows(rows, masker)});
  }
  return {
    ...session,
    ...(await masker.json({title: withoutCutWord(title), project, branch})),
    main: {rows: await maskedRows(session.main.rows, masker)},
    subagents,
  };
}
