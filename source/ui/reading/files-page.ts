import {changedFiles, type ChangedFile} from '../../analysis/reading/changed-files.js';
import {countPhrases} from '../../analysis/reading/tool-summaries.js';
import {sumOf} from '../../base/collections.js';
import {plural} from '../../base/text/format.js';
import {spaced} from '../../base/text/phrase.js';
import {type Session} from '../../session/model.js';
import {columnLayout, type Column} from '../columns.js';
import {bold, span, type Span} from '../line.js';
import {type Page} from '../page.js';
import {blockItems, type Link} from './blocks.js';
import {pathEnd, timeSpan} from './captions.js';
import {authorOf, changeBlocks} from './change-blocks.js';
import {fileHistoryPage} from './file-history-page.js';

const CHANGES_PER_PAGE = 100;

const editsPage = (session: Session, file: ChangedFile, first = 0): Page => ({
  title: first > 0 ? `from edit ${first + 1}` : pathEnd(file.path, 40),
  async load() {
    const next = first + CHANGES_PER_PAGE;
    const changes = file.changes.slice(first, next).map((change) => changeBlocks(session, change));
    const later: Link = {
      line: [span(`→ ${plural(file.changes.length - next, 'later edit')}`, 'warning')],
      open: () => ({page: editsPage(session, file, next)}),
    };
    const everywhere: Link = {
      line: [span('→ Its history in all sessions', 'accent')],
      open: () => ({page: fileHistoryPage(file.path, session.repository)}),
    };
    const sections = [[everywhere], ...changes, ...(next < file.changes.length ? [[later]] : [])];
    return {
      layout: (width) => ({
        header: [[bold(pathEnd(file.path, width - 12)), span(`  ${plural(file.changes.length, 'edit')}`, 'muted')]],
        items: sections.flatMap((blocks) => [...blockItems(blocks, width), {line: []}]),
      }),
    };
  },
});

function columnsFor(session: Session, width: number): Array<Column<ChangedFile>> {
  const count = (sign: '+' | '-', lines: number, {isPartlyCounted}: ChangedFile): Span =>
    span(
      lines > 0 || isPartlyCounted ? `${sign}${lines}${isPartlyCounted ? '…' : ''}` : '',
      sign === '+' ? 'good' : 'bad',
    );
  const authors = ({changes}: ChangedFile): string =>
    [...new Set(changes.map((change) => authorOf(session, change)))].join(', ');
  const pathCells = Math.max(10, width - (width >= 100 ? 54 : 22));
  return [
    {title: 'file', width: pathCells, cell: ({path}) => span(pathEnd(path, pathCells))},
    {title: 'edits', width: 5, align: 'right', cell: ({changes}) => String(changes.length)},
    {title: 'added', width: 7, align: 'right', cell: (file) => count('+', file.added, file)},
    {title: 'removed', width: 7, align: 'right', cell: (file) => count('-', file.removed, file)},
    {title: 'last', width: 8, needs: 100, cell: ({changedAt}) => timeSpan(changedAt)},
    {title: 'by', needs: 100, cell: authors},
  ];
}

const ORDERS: Readonly<Record<string, (a: ChangedFile, b: ChangedFile) => number>> = {
  'by path': (a, b) => (a.path < b.path ? -1 : 1),
  'most changed first': (a, b) => b.added + b.removed - a.added - a.removed,
  'latest first': (a, b) => (b.changedAt ?? 0) - (a.changedAt ?? 0),
};

/** The files that the session and its subagents changed. Each opens its edits. */
export const filesPage = (session: Session): Page => ({
  title: 'Files',
  async load() {
    const files = changedFiles(session);
    const counts = countPhrases({
      added: sumOf(files, ({added}) => added),
      removed: sumOf(files, ({removed}) => removed),
    });
    const totals = spaced([
      {text: plural(files.length, 'file')},
      ...counts,
      {text: '· changes made by shell commands are not seen', tone: 'muted'},
    ]);
    return {
      modes: Object.keys(ORDERS),
      empty: 'This session changed no file with an editing tool.',
      layout(width, mode) {
        const {heading, line} = columnLayout(columnsFor(session, width), width);
        return {
          header: files.length > 0 ? [totals, heading] : [],
          items: files
            .toSorted(Object.values(ORDERS)[mode])
            .map((file) => ({key: file.path, line: () => line(file), open: () => ({page: editsPage(session, file)})})),
        };
      },
    };
  },
});
