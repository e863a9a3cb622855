import {projectName} from '../../analysis/selection.js';
import {isUseOf, type Tally} from '../../analysis/skills/inventory.js';
import {tokensText} from '../../analysis/skills/labels.js';
import {type Use} from '../../analysis/skills/uses.js';
import {formatDuration} from '../../base/text/format.js';
import {safeLine} from '../../base/text/terminal-text.js';
import {dayAndMinute} from '../../base/time.js';
import {columnLayout, type Column} from '../columns.js';
import {figure, noteItems} from '../episodes/sections.js';
import {span} from '../line.js';
import {type Page} from '../page.js';

type PlacedUse = Use & {readonly sessionId: string; readonly project?: string; readonly title: string};

const cost: ReadonlyArray<Column<PlacedUse>> = [
  figure('time', 6, ({durationMs}) => formatDuration(durationMs)),
  figure('tokens', 7, tokensText),
];

const DETAILS: Readonly<Record<Use['kind'], ReadonlyArray<Column<PlacedUse>>>> = {
  skill: [{title: 'source', width: 7, cell: ({via}) => via ?? ''}],
  mcp: [{title: 'tool', cell: ({name}) => name}, ...cost],
  agent: cost,
};

const columnsFor = (kind: Use['kind']): Array<Column<PlacedUse>> => [
  {title: 'when', width: 16, cell: ({at}) => span(dayAndMinute(at), 'muted')},
  ...DETAILS[kind],
  {title: '', width: 6, cell: ({isError}) => span(isError ? 'failed' : '', 'bad')},
  {title: 'repository', width: 18, needs: 100, cell: ({project}) => projectName(project)},
  {title: 'session', cell: ({title}) => title},
];

const unusedNote = ({file, offered}: Tally): string =>
  [
    'Never used here.',
    file && `Defined in ${file}.`,
    offered > 0 && `Sessions that offered it to the model: ${offered}.`,
  ]
    .filter(Boolean)
    .join(' ');

/** Every use of a skill, an MCP server or tool, or a subagent type, newest first. */
export const usesPage = (tally: Tally): Page => ({
  title: safeLine(tally.name),
  async load({history, selection}) {
    const titles = new Map((await history.sessions(selection)).map(({id, title}) => [id, title]));
    const uses = (await history.facet('skillUses', selection))
      .flatMap(({sessionId, project, repository, value}) =>
        value
          .filter((use) => isUseOf(tally, use))
          .map((use): PlacedUse => ({
            ...use,
            sessionId,
            project: repository ?? project,
            title: titles.get(sessionId) ?? sessionId,
          })),
      )
      .sort((a, b) => (b.at ?? 0) - (a.at ?? 0));
    return {
      layout(width) {
        if (uses.length === 0) return {items: noteItems(unusedNote(tally), width)};
        const {heading, line} = columnLayout(columnsFor(tally.kind), width);
        const items = uses.map((use) => {
          const {sessionId, agentId, source, at} = use;
          return {line: () => line(use), open: () => ({place: {sessionId, agentId, source, at}})};
        });
        return {header: [heading], items};
      },
    };
  },
});
