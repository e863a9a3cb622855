import {type Severity} from '../../analysis/findings/catalogue.js';
import {reach} from '../../analysis/findings/doctor-words.js';
import {type Evidence, type Finding} from '../../analysis/findings/finding.js';
import {readTextFile} from '../../base/files/json.js';
import {pad, safeLine, safeText} from '../../base/text/terminal-text.js';
import {dayAndMinute} from '../../base/time.js';
import {columnLayout, type Column} from '../columns.js';
import {bold, span, spread, type Line, type Span} from '../line.js';
import {type Destination, type Item, type Page} from '../page.js';
import {hang, wrap} from '../reading/wrap.js';

const MARKS: Readonly<Record<Severity, Span>> = {
  error: bold('✗ error   ', 'bad'),
  warning: bold('! warning ', 'warning'),
  info: bold('· info    ', 'muted'),
};

const LINES_BEFORE = 6;
const LINES_AFTER = 10;

export const findingHeading = (finding: Finding, width: number): Line =>
  spread([MARKS[finding.severity], bold(finding.code)], [span(` ${reach(finding)}`, 'muted')], width);

/** Wrapped text under a label as wide as a severity's mark. */
export const paragraph = (label: string, text: string, width: number): Line[] =>
  hang(span(pad(label, MARKS.error.text.length), 'muted'), width, (room) => wrap([span(safeLine(text))], room));

const placeName = ({file, line}: Evidence): string => `${file.split(/[\\/]/).slice(-3).join('/')}:${line}`;

/** The lines around some evidence that is in no timeline. */
const excerptPage = (evidence: Evidence): Page => ({
  title: safeLine(placeName(evidence)),
  async load() {
    const first = Math.max(1, evidence.line - LINES_BEFORE);
    const texts =
      readTextFile(evidence.file, [])
        ?.split('\n')
        .slice(first - 1, evidence.line + LINES_AFTER) ?? [];
    const numbered = (text: string, line: number, width: number): Line[] =>
      hang(span(`${pad(String(line), 5, 'right')} `, 'muted'), width, (room) =>
        wrap(
          [span(safeText(text.slice(0, 2000)).replace(/[\t\n]/g, '  '), line === evidence.line ? 'match' : undefined)],
          room,
        ),
      );
    return {
      empty: 'The file cannot be read.',
      layout: (width) => ({
        header: wrap([span(safeLine(`${evidence.file}:${evidence.line}`), 'muted')], width),
        items: texts.flatMap((text, index) => numbered(text, first + index, width)).map((line) => ({line})),
      }),
    };
  },
});

export function destinationOf(evidence: Evidence): Destination {
  const {sessionId, agentId, file, line, at} = evidence;
  return sessionId ? {place: {sessionId, agentId, source: {file, line}, at}} : {page: excerptPage(evidence)};
}

/** One finding in full, above its evidence. */
export const findingPage = (finding: Finding): Page => ({
  title: finding.code,
  async load({history}) {
    const titles = new Map((await history.sessions()).map(({id, title}) => [id, title]));
    const when: Column<Evidence> = {
      title: 'when',
      width: 16,
      cell: ({at}) => dayAndMinute(at),
    };
    const columns: Array<Column<Evidence>> = [
      ...(finding.evidence.some(({at}) => at !== undefined) ? [when] : []),
      {title: 'where', cell: (evidence) => titles.get(evidence.sessionId ?? '') ?? placeName(evidence)},
      {title: 'evidence', cell: ({note = ''}) => note},
    ];
    return {
      layout(width) {
        const {heading, line} = columnLayout(columns, width);
        const header = [
          findingHeading(finding, width),
          ...paragraph('Observed', finding.message, width),
          ...paragraph('May mean', finding.meaning, width),
          ...paragraph('To do', finding.action, width),
          [],
          heading,
        ];
        const items = finding.evidence.map((evidence): Item => ({
          key: `${evidence.file}:${evidence.line}`,
          line: () => line(evidence),
          open: () => destinationOf(evidence),
        }));
        return {header, items};
      },
    };
  },
});
