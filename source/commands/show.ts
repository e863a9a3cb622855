import {formatCost, formatDuration, plural} from '../analysis/format.js';
import {findSession} from '../analysis/selection.js';
import {findSubagent, sessionJson, shownRows} from '../analysis/session-json.js';
import {summarise} from '../analysis/summary.js';
import {pad, safeLine, truncate} from '../analysis/terminal-text.js';
import {localTime} from '../analysis/time.js';
import {type Row, type Session} from '../session/model.js';
import {type Command} from './command.js';

const LONGEST_LINE = 240;

function describe(row: Row): [string, string] {
  if (row.kind === 'tool') return [row.call.name, `${row.call.result?.isError ? '✗ ' : ''}${row.text}`];
  if (row.kind === 'hook')
    return ['hook', `${row.run.name} ${row.run.command ?? ''} ${formatDuration(row.run.durationMs)}`];
  if (row.kind === 'event') return ['event', `${row.event.event} ${row.text}`];
  return [row.kind, row.text];
}

function* timelineLines(session: Session, rows: readonly Row[], width: number): Generator<string> {
  const summary = summarise(session);
  yield session.title;
  yield [session.id, session.project, plural(summary.toolCalls, 'call'), formatCost(summary)]
    .filter(Boolean)
    .join(' · ');
  yield '';
  for (const row of rows) {
    for (const shown of [row, ...row.children]) {
      const [label, text] = describe(shown);
      const lead = shown === row ? pad(row.at === undefined ? '' : localTime(row.at), 8) : '       └';
      yield truncate(`${lead} ${pad(safeLine(label), 10)} ${safeLine(text)}`, Math.min(width, LONGEST_LINE));
    }
  }
}

export const run: Command = async ({history, operand, selection, flags}) => {
  const logs = await history();
  const session = await logs.session(
    selection.project ? findSession(await logs.sessions(selection), operand).id : operand,
  );
  const rows = shownRows((flags.agent ? findSubagent(session, flags.agent) : session.main).rows, flags.all);
  return {json: () => sessionJson(session, rows), text: (width) => timelineLines(session, rows, width)};
};
