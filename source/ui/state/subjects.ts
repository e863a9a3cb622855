import {copied, mainTextOf, outputTextOf} from '../../analysis/reading/copied-text.js';
import {type Row, type Session} from '../../session/model.js';
import {type Subject} from './state.js';

/** The row's own texts, without its children's. */
export function textsOf(row: Row): string[] {
  const more =
    row.kind === 'tool'
      ? [row.call.result?.text]
      : row.kind === 'hook'
        ? [row.run.command, row.run.message, row.run.context, row.run.stdout, row.run.stderr]
        : [];
  return [...new Set([row.text, ...more])].filter((text): text is string => Boolean(text));
}

export function rowSubject(session: Session, row: Row): Subject {
  const output = outputTextOf(row);
  const isCut = row.kind === 'tool' && row.call.result?.spillPath !== undefined;
  return {
    clip: mainTextOf(row),
    output: isCut ? copied('start of the output, which is all that the log holds', output?.text) : output,
    sessionId: session.id,
    source: row.source,
  };
}
