import {phrasedSummary} from '../../analysis/reading/row-summary.js';
import {statusOf} from '../../analysis/reading/status.js';
import {type Phrase} from '../../base/text/phrase.js';
import {type Row, type RowKind, type Session} from '../../session/model.js';
import {type Line, type Span} from '../line.js';

export type RowCells = {readonly label: Span; readonly text: Line; readonly status?: Line};

const LABEL_STYLES: Readonly<Record<RowKind, Omit<Span, 'text'>>> = {
  prompt: {tone: 'user', isBold: true},
  reply: {tone: 'accent'},
  thinking: {tone: 'muted', isItalic: true},
  tool: {tone: 'tool'},
  hook: {tone: 'hook'},
  event: {tone: 'muted'},
  compaction: {tone: 'warning', isBold: true},
  notice: {tone: 'muted'},
  unknown: {tone: 'warning'},
};

/** So that prompts and hooks stand out without colour too. */
const LABEL_MARKS: Partial<Record<RowKind, string>> = {prompt: '▌', hook: '⚑ '};

/** A timeline row in one line: who or what, about what, and how it ended. */
export function rowCells(row: Row, session: Session, unfinished?: Phrase): RowCells {
  const {label, phrases} = phrasedSummary(row, session);
  const status = statusOf(row, session, unfinished);
  const style: Omit<Span, 'text'> = label === 'Agent' ? {tone: 'agent'} : LABEL_STYLES[row.kind];
  return {
    label: {...style, text: (LABEL_MARKS[row.kind] ?? '') + label},
    text: row.kind === 'prompt' ? phrases.map((piece) => ({...piece, isBold: true})) : phrases,
    status: status.length > 0 ? status : undefined,
  };
}
