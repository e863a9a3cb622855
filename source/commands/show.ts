import {liveSessions} from '../analysis/live/liveness.js';
import {demoPresent, realPresent, type Present} from '../analysis/live/present.js';
import {folded} from '../analysis/reading/folding.js';
import {rowSummary} from '../analysis/reading/row-summary.js';
import {statusOf} from '../analysis/reading/status.js';
import {findSession} from '../analysis/selection.js';
import {findSubagent, sessionJson, shownRows} from '../analysis/session-json.js';
import {summarise} from '../analysis/summary.js';
import {dotted, formatCost, plural, shortId} from '../base/text/format.js';
import {phrase, plainly, type Phrase} from '../base/text/phrase.js';
import {pad, truncate, widthOf} from '../base/text/terminal-text.js';
import {localDay, localTime} from '../base/time.js';
import {childrenOf, onlyCallOf, type Row, type Session} from '../session/model.js';
import {partialReason} from '../session/usage.js';
import {type Command} from './command.js';

const LONGEST_LINE = 240;

function rowLine(lead: string, row: Row, session: Session, width: number, unfinished?: Phrase): string {
  const {label, text} = rowSummary(row, session);
  const status = plainly(statusOf(row, session, unfinished));
  const ending = status && `  ${status}`;
  return truncate(`${lead} ${pad(label, 8)} ${text}`, width - widthOf(ending)) + ending;
}

function* timelineLines(session: Session, rows: readonly Row[], width: number, present: Present): Generator<string> {
  const summary = summarise(session);
  yield session.title;
  const origin = summary.forkOf && `fork of ${shortId(summary.forkOf)}`;
  yield dotted(
    session.id,
    origin,
    session.project,
    plural(summary.toolCalls, 'call'),
    formatCost(summary),
    partialReason(summary),
  );
  yield '';
  const state = liveSessions([summary], present.running, present.now).get(session.id)?.state;
  const open = state === 'working' ? phrase('running') : state === 'waiting' ? phrase('needs you') : undefined;
  // A call that an earlier turn left without a result was cut off.
  const lastTurn = rows.findLast((row) => row.kind === 'prompt' && !row.isQueued)?.turn ?? 0;
  let day = '';
  for (const row of rows) {
    // Times can step back a little, which must not repeat a day.
    if (row.at !== undefined && localDay(row.at) > day) yield `── ${(day = localDay(row.at))} ──`;
    for (const [index, shown] of (onlyCallOf(row) ? childrenOf(row) : [row, ...childrenOf(row)]).entries()) {
      const lead = index === 0 ? pad(row.at === undefined ? '' : localTime(row.at), 8) : '       └';
      yield rowLine(lead, shown, session, Math.min(width, LONGEST_LINE), row.turn >= lastTurn ? open : undefined);
    }
  }
}

export const run: Command = async ({history, operand, selection, flags, sources}) => {
  const logs = await history();
  const session = await logs.session(
    selection.project ? findSession(await logs.sessions(selection), operand).id : operand,
  );
  const thread = flags.agent ? findSubagent(session, flags.agent) : session.main;
  const rows = flags.all ? thread.rows : folded(shownRows(thread.rows));
  return {
    json: () => sessionJson(session, rows),
    text: (width) =>
      timelineLines(session, rows, width, flags.demo ? demoPresent() : realPresent(sources.configFolders)),
  };
};
