import {safeLine} from '../../base/text/terminal-text.js';
import {bold, fit, span, type Line} from '../line.js';
import {type Page} from '../page.js';
import {type State} from '../state/state.js';

export type KeyHelp = {
  readonly title: string;
  readonly bindings: ReadonlyArray<{readonly keys: readonly string[]; readonly help: string}>;
};

export const MARK_HELP: KeyHelp = {
  title: 'Marks',
  bindings: [
    {keys: ['◆', '✗', '●', '○'], help: 'Needs you, failed, working, idle'},
    {keys: ['working?'], help: 'Inferred from the log, not reported by the client'},
    {keys: ['$1.20+'], help: 'The real cost is higher; T says why'},
    {keys: ['!'], help: 'Some of its lines could not be read'},
    {keys: ['+3 ⚑'], help: 'Quiet hook runs folded under a call'},
    {keys: ['━━'], help: 'When the row ran within its turn'},
  ],
};

const KEY_SIGNS: Readonly<Record<string, string>> = {
  up: '↑',
  down: '↓',
  left: '←',
  right: '→',
  pageup: 'pgup',
  pagedown: 'pgdn',
};
const KEYS_WIDTH = 16;
const COLUMN_WIDTH = 76;

export const keyName = (key: string): string => KEY_SIGNS[key] ?? key.replace('ctrl+', '^');

const groupLines = ({title, bindings}: KeyHelp): Line[] => [
  [bold(title)],
  ...bindings.map(({keys, help}) => [span(keys.map(keyName).join(' ').padEnd(KEYS_WIDTH), 'accent'), span(help)]),
  [],
];

/** Whole groups, in as many columns of like height as fit. */
function helpLines(groups: readonly KeyHelp[], width: number): Line[] {
  const count = Math.max(1, Math.floor(width / COLUMN_WIDTH));
  const blocks = groups.map(groupLines);
  const height = blocks.flat().length / count;
  const columns = Array.from({length: count}, (): Line[] => []);
  let used = 0;
  for (const block of blocks) {
    columns[Math.floor((used + block.length / 2) / height)]!.push(...block);
    used += block.length;
  }
  return Array.from({length: Math.max(...columns.map(({length}) => length)) - 1}, (_, row) =>
    columns.flatMap((column) => fit(column[row] ?? [], Math.floor(width / count))),
  );
}

const textPage = (title: string, linesFor: (width: number) => Line[], empty?: string): Page => ({
  title,
  load: async () => ({empty, layout: (width) => ({items: linesFor(width).map((line) => ({line}))})}),
});

export const helpPage = (groups: readonly KeyHelp[]): Page => textPage('Keys', (width) => helpLines(groups, width));

export function problemsPage({status, lookedIn = []}: State): Page {
  const problems = [...lookedIn.map((file) => ({file, message: 'no logs here'})), ...(status?.problems ?? [])];
  const lines = problems.flatMap(({file, message}) => [
    [span(safeLine(file))],
    [span(`  ${safeLine(message)}`, 'warning')],
  ]);
  return textPage('Not read', () => lines, 'Every file was read.');
}
