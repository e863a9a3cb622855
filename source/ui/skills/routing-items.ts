import {percent} from '../../analysis/episodes/shares.js';
import {isMatch, recentMisses, type Accuracy, type Trial} from '../../analysis/skills/accuracy.js';
import {ACCURACY_KINDS, ACCURACY_TITLES, accuracyLines} from '../../analysis/skills/labels.js';
import {type SkillsReport} from '../../analysis/skills/skills-report.js';
import {safeLine} from '../../base/text/terminal-text.js';
import {dayAndMinute} from '../../base/time.js';
import {type Column} from '../columns.js';
import {figure, noteItems, tableItems, titleItems} from '../episodes/sections.js';
import {span} from '../line.js';
import {type Destination, type Item} from '../page.js';

const precisionColumns: ReadonlyArray<Column<Accuracy['skills'][number]>> = [
  {title: 'Skill', cell: ({skill}) => skill},
  figure('recommended', 11, ({recommended}) => String(recommended)),
  figure('activated', 9, ({activated}) => String(activated)),
  figure('precision', 9, ({activated, recommended}) => percent({count: activated, of: recommended})),
];

const trialColumns = (title: string): Array<Column<Trial>> => [
  {title, width: 16, cell: ({at}) => span(dayAndMinute(at), 'muted')},
  {title: '', width: 5, cell: (trial) => (isMatch(trial) ? span('match', 'good') : span('miss', 'warning'))},
  {title: 'recommended', cell: ({recommended}) => recommended.join(', ')},
  {title: 'activated', cell: ({activated}) => [...activated.keys()].join(', ')},
];

const listPage = (title: string, itemsFor: (width: number) => Item[]): Destination => ({
  page: {title: safeLine(title), load: async () => ({layout: (width) => ({items: itemsFor(width)})})},
});

/** A replayed prompt opens in its timeline. A logged one names no session, so it can only say where its line is. */
function trialDestination({sessionId, promptId, source, at}: Trial): Destination {
  if (sessionId !== undefined) return {place: {sessionId, source, at}};
  const note = `Prompt ${promptId} is first logged at ${source.file}:${source.line}. That log names no session.`;
  return listPage(`Prompt ${promptId}`, (width) => noteItems(note, width));
}

const trialItems = (title: string, trials: readonly Trial[], width: number): Item[] =>
  tableItems(trials, trialColumns(title), width, (trial) => ({open: () => trialDestination(trial)}));

export function routingItems(report: SkillsReport, width: number): Item[] {
  const items = ACCURACY_KINDS.flatMap((kind) => {
    const accuracy = report[kind];
    if (!accuracy) return [];
    const trialsOf = (skill: string): Trial[] => accuracy.trials.filter(({recommended}) => recommended.includes(skill));
    return [
      ...titleItems(ACCURACY_TITLES[kind]),
      ...noteItems(accuracyLines(accuracy).join('\n'), width),
      ...tableItems(accuracy.skills, precisionColumns, width, ({skill}) => ({
        key: `${kind} ${skill}`,
        open: () => listPage(skill, (room) => trialItems('Prompts', trialsOf(skill), room).slice(1)),
      })),
      ...trialItems('Recent misses', recentMisses(accuracy), width),
    ];
  });
  const none = 'No project here has data/skill-accuracy.jsonl, a router config or installed skills to replay.';
  return items.length > 0 ? items.slice(1) : noteItems(none, width);
}
