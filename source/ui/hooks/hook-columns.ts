import {addedText, timedText} from '../../analysis/hooks/figure-text.js';
import {percentile, rowLabel, type HookFigures, type HookRow} from '../../analysis/hooks/hook-rows.js';
import {formatBytes, formatCount, formatDuration, sparkline} from '../../base/text/format.js';
import {pad, safeLine, truncate, widthOf} from '../../base/text/terminal-text.js';
import {DAY_MS} from '../../base/time.js';
import {type Column} from '../columns.js';
import {span, type Line, type Span, type Tone} from '../line.js';

export const TREND_DAYS = 14;

type Figure = {
  readonly title: string;
  /** For a page too narrow for `title`. */
  readonly short?: string;
  readonly text: (figures: HookFigures) => string;
  readonly tone?: Tone;
};

const count = (value: number): string => (value === 0 ? '' : value < 100_000 ? String(value) : formatCount(value));

const FIGURES = {
  seen: {title: 'seen', text: ({observed}) => count(observed)},
  inferred: {
    title: '~inferred',
    short: '~inf',
    text: ({inferred}) => (inferred ? `~${count(inferred)}` : ''),
    tone: 'inferred',
  },
  guessed: {
    title: '?guessed',
    short: '?',
    text: ({inferredFromNewerSettings: runs}) => (runs ? `?${count(runs)}` : ''),
    tone: 'muted',
  },
  blocks: {title: 'blocks', text: ({blocks}) => count(blocks), tone: 'warning'},
  errors: {title: 'errors', text: ({errors}) => count(errors), tone: 'bad'},
  timeouts: {title: 'timeouts', text: ({timeouts}) => count(timeouts), tone: 'bad'},
  failed: {title: 'failed', text: ({errors, timeouts}) => count(errors + timeouts), tone: 'bad'},
  timed: {title: 'timed', text: timedText, tone: 'muted'},
  p50: {title: 'p50', text: ({durations}) => formatDuration(percentile(durations, 0.5)), tone: 'muted'},
  p95: {title: 'p95', text: ({durations}) => formatDuration(percentile(durations, 0.95))},
  added: {title: 'added', text: addedText},
  context: {title: 'context', text: ({contextBytes}) => (contextBytes ? formatBytes(contextBytes) : ''), tone: 'muted'},
} satisfies Record<string, Figure>;

const COMFORTABLE_NAME_CELLS = 48;

/** The named figures that some item has, each as wide as it needs to be. Titles are cut before names are. */
export function figureColumns<Item extends HookFigures>(
  names: ReadonlyArray<keyof typeof FIGURES>,
  items: readonly Item[],
  pageWidth: number,
): Array<Column<Item>> {
  const filled = names
    .map((name): Figure => FIGURES[name])
    .map((figure) => ({...figure, widest: items.reduce((cells, item) => Math.max(cells, figure.text(item).length), 0)}))
    .filter(({widest}) => widest > 0);
  const columns = (isRoomy: boolean): Array<Column<Item>> =>
    filled.map(({title: full, short = full, text, tone, widest}) => {
      const title = isRoomy ? full : short;
      const width = Math.max(widest, title.length) + Number(isRoomy);
      return {title, width, align: 'right', cell: (item) => span(text(item), tone)};
    });
  return columns(roomBeside(columns(true), pageWidth) >= COMFORTABLE_NAME_CELLS);
}

/** The cells that fixed columns leave for the first one. */
export const roomBeside = <Item>(columns: ReadonlyArray<Column<Item>>, width: number): number =>
  columns.reduce((room, column) => room - (width >= (column.needs ?? 0) ? column.width! + 1 : 0), width);

/** A path gives up its folders first. Then the middle goes, since scripts and commands tend to differ at the end. */
export function scriptText(row: Pick<HookRow, 'script' | 'label'>, cells: number): string {
  const label = safeLine(rowLabel(row));
  if (widthOf(label) <= cells) return label;
  const name = label === row.script ? label.slice(label.lastIndexOf('/') + 1) : label;
  if (widthOf(name) <= cells) return widthOf(name) + 2 <= cells ? `…/${name}` : name;
  const end = [...name].slice(-Math.ceil(cells * 0.6)).join('');
  return truncate(name, cells - widthOf(end)) + end;
}

/** `PreToolUse:Bash → guard.mjs`. The arrows line up at `matcherCells` where there is room for that. */
export function matcherAndScript(row: HookRow, cells: number, matcherCells: number): Line {
  const name = safeLine(row.matcher);
  const most = Math.max(Math.ceil(cells * 0.45), cells - 3 - widthOf(scriptText(row, cells / 2)));
  const matcher = pad(truncate(name, most), cells - matcherCells >= 36 ? matcherCells : 0);
  return [span(matcher, 'hook'), span(' → ', 'muted'), span(scriptText(row, cells - widthOf(matcher) - 3))];
}

export const widestMatcher = (rows: readonly HookRow[]): number =>
  rows.reduce((cells, {matcher}) => Math.max(cells, Math.min(32, matcher.length)), 0);

export const lastDayOf = ({days}: HookFigures): string | undefined => [...days.keys()].sort().at(-1);

/** Runs a day up to `lastDay`: the observed ones, or the inferred where none was observed. */
function dailyRuns({days, observed}: HookFigures, lastDay: string, length = TREND_DAYS): number[] {
  return Array.from({length}, (_, index) => {
    const day = new Date(Date.parse(lastDay) - (length - 1 - index) * DAY_MS).toISOString().slice(0, 10);
    return days.get(day)?.[observed > 0 ? 'observed' : 'inferred'] ?? 0;
  });
}

export function trend(figures: HookFigures, lastDay: string, length?: number): Span {
  const counts = dailyRuns(figures, lastDay, length);
  const bars = counts.some(Boolean) ? sparkline(counts).replaceAll(' ', '·') : '';
  return span(bars, figures.observed > 0 ? 'accent' : 'inferred');
}

/** A trend is worth its room when a fair share of the rows ran on more than one of its days. */
export function hasTrends(rows: readonly HookFigures[], lastDay: string, length?: number): boolean {
  const varied = rows.filter((row) => dailyRuns(row, lastDay, length).filter(Boolean).length > 1);
  return varied.length > 0 && varied.length >= rows.length / 10;
}

/** `12 seen · ~3 inferred · 1 blocks · …`, leaving out what is zero. */
export const figuresLine = (figures: HookFigures, names: ReadonlyArray<keyof typeof FIGURES>): Line =>
  names
    .flatMap((name) => {
      const {text, tone}: Figure = FIGURES[name];
      return text(figures) ? [span(' · ', 'muted'), span(`${name} `, 'muted'), span(text(figures), tone)] : [];
    })
    .slice(1);
