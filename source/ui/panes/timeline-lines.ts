import {type Liveness} from '../../analysis/live/liveness.js';
import {asksUser} from '../../analysis/live/thread-step.js';
import {formatDuration} from '../../base/text/format.js';
import {phrase, type Phrase} from '../../base/text/phrase.js';
import {pad, widthOf} from '../../base/text/terminal-text.js';
import {localTime} from '../../base/time.js';
import {type Row, type Session} from '../../session/model.js';
import {fit, lineText, span, spread, type Line, type Span} from '../line.js';
import {rowCells} from '../reading/row-cells.js';
import {type RowBody} from '../state/state.js';
import {weekdayAndDate} from './ages.js';
import {groupCells} from './group-cells.js';
import {type TimelineEntry} from './timeline-entries.js';
import {turnBar, turnDuration} from './turn-bars.js';

export type TimelineLook = {
  readonly session: Session;
  readonly rows: readonly Row[];
  readonly width: number;
  /** The state of a live session. */
  readonly state?: Liveness['state'];
  /** Set in reading mode. */
  readonly rowBody?: RowBody;
};

/** Kinds of row and notice whose one-line summary is only the start of their body. */
const PROSE: ReadonlySet<string> = new Set(['prompt', 'reply', 'thinking', 'recap', 'error']);
/** In a narrower pane, the text needs the room that the bars would take. */
const WIDTH_FOR_BARS = 80;
const LABEL_WIDTH = 10;
/** Longer lines of prose are hard to read. */
const READING_WIDTH = 110;

function clockOf({row, branch}: TimelineEntry, width: number): Line {
  const cells = width >= 64 ? 8 : width >= 40 ? 5 : 0;
  const time = row.at === undefined || branch ? '' : localTime(row.at).slice(0, cells);
  return cells > 0 ? [span(time.padEnd(cells + 1), row.kind === 'prompt' ? 'user' : 'muted')] : [];
}

/** A prompt's label starts with its own mark, a cell to the left of the others. */
function labelLine({row, branch}: TimelineEntry, label: Span): Line {
  const lead = branch ? ` ${branch} ` : row.kind === 'prompt' ? '' : ' ';
  return [span(lead, 'muted'), {...label, text: pad(`${label.text} `, LABEL_WIDTH - lead.length)}];
}

/** What a call of the present turn says in place of a result. */
function pendingPhrase({rows, state}: TimelineLook, row: Row): Phrase | undefined {
  if (row.kind !== 'tool' || row.turn !== rows.at(-1)?.turn) return undefined;
  const isHeld = state === 'waiting' && (row.call.startedAt === undefined || asksUser(row));
  return isHeld
    ? phrase('needs you', 'warning')
    : state === 'working' || state === 'waiting'
      ? phrase('running', 'good')
      : undefined;
}

function summaryLine(look: TimelineLook, entry: TimelineEntry, hasBody: boolean): Line {
  const {session, rows, width, rowBody} = look;
  const {row, group, folded} = entry;
  const {
    label,
    text,
    status = [],
  } = group ? groupCells(group, session) : rowCells(row, session, pendingPhrase(look, row));
  const isPrompt = row.kind === 'prompt';
  const left = [...clockOf(entry, width), ...labelLine(entry, label), ...(hasBody ? [] : text)];
  const foldMark =
    row.kind === 'tool' && folded <= row.children.length
      ? span(` +${folded} ⚑`, 'hook')
      : span(` +${folded}`, 'accent');
  const took = isPrompt && !row.isQueued ? formatDuration(turnDuration(rows, row.turn)) : '';
  const barWidth = rowBody || width < WIDTH_FOR_BARS ? 0 : Math.min(24, Math.floor(width / 9));
  const ending = took && barWidth === 0 ? [span(took, 'user')] : status;
  const right = [...(folded ? [foldMark] : []), ...(ending.length > 0 ? [span(' '), ...ending] : [])];
  const room = width - (barWidth && barWidth + 1);
  const rule = row.kind === 'compaction' ? room - widthOf(lineText([...left, ...right])) - 1 : 0;
  const line = spread(rule > 0 ? [...left, span(` ${'┄'.repeat(rule)}`, 'warning')] : left, right, room);
  if (barWidth === 0) return line;
  const bar = took ? [span(` ${took}`.padStart(barWidth, '─'), 'user')] : turnBar(rows, entry, barWidth);
  return [...line, span(' '), ...fit(bar, barWidth)];
}

/** One line; in reading mode, the row's whole text under it. */
export function entryLines(look: TimelineLook, entry: TimelineEntry): Line[] {
  const {session, width, rowBody} = look;
  const {row, branch} = entry;
  if (entry.isDivider) return [[span(`── ${weekdayAndDate(row.at!)} `.padEnd(width, '─'), 'muted')]];
  const gutter = [span(' '.repeat(width >= 90 ? 9 : 0)), span(row.kind === 'prompt' ? '▌' : ' ', 'user')];
  const room = Math.max(1, Math.min(READING_WIDTH, width - lineText(gutter).length));
  const body = branch || entry.group ? [] : (rowBody?.(row, session, room) ?? []);
  const heading = summaryLine(look, entry, PROSE.has(row.kind === 'notice' ? row.topic : row.kind) && body.length > 0);
  return body.length > 0 ? [heading, ...body.map((line) => [...gutter, ...line]), []] : [heading];
}
