import {type PromptFinder} from '../../analysis/episodes/episode-set.js';
import {percent} from '../../analysis/episodes/shares.js';
import {isMatch, recentMisses, type Accuracy, type Trial} from '../../analysis/skills/accuracy.js';
import {ACCURACY_KINDS, ACCURACY_TITLES, accuracyLines} from '../../analysis/skills/labels.js';
import {type HookAdvice} from '../../analysis/skills/observed-accuracy.js';
import {type SkillsReport} from '../../analysis/skills/skills-report.js';
import {dayAndMinute} from '../../base/time.js';
import {type Column} from '../columns.js';
import {figure, listPage, noteItems, tableItems, titleItems} from '../episodes/sections.js';
import {span} from '../line.js';
import {type Destination, type Item} from '../page.js';

const precisionColumns: ReadonlyArray<Column<Accuracy['skills'][number]>> = [
  {title: 'Skill', cell: ({skill}) => skill},
  figure('recommended', 11, ({recommended}) => String(recommended)),
  figure('activated', 9, ({activated}) => String(activated)),
  figure('precision', 9, ({activated, recommended}) => percent({count: activated, of: recommended})),
];

const adviceColumns: ReadonlyArray<Column<HookAdvice>> = [
  {title: 'Hook', cell: ({hook}) => hook.slice(hook.lastIndexOf('/') + 1)},
  {title: 'skill', cell: ({skill}) => skill},
  figure('recommended', 11, ({trials}) => String(trials.length)),
  figure('activated', 9, ({activated}) => String(activated)),
  figure('followed', 9, ({activated, trials}) => percent({count: activated, of: trials.length})),
];

const trialColumns = (title: string, promptOf: PromptFinder): Array<Column<Trial>> => [
  {title, width: 16, cell: ({at}) => span(dayAndMinute(at), 'muted')},
  {title: '', width: 5, cell: (trial) => (isMatch(trial) ? span('match', 'good') : span('miss', 'warning'))},
  {title: 'recommended', width: 18, cell: ({recommended}) => recommended.join(', ')},
  {
    title: 'activated',
    width: 18,
    needs: 110,
    cell: ({activated}) => [...activated.keys()].join(', ') || span('none', 'muted'),
  },
  {title: 'prompt', cell: (trial) => promptOf(trial) ?? span(`number ${trial.promptId} in the log`, 'muted')},
];

/** A turn opens in its timeline. A logged prompt names no session, so it can only say where its line is. */
function trialDestination({sessionId, promptId, source, at}: Trial): Destination {
  if (sessionId !== undefined) return {place: {sessionId, source, at}};
  const note = `Prompt ${promptId} is first logged at ${source.file}:${source.line}. That log names no session.`;
  return listPage(`Prompt ${promptId}`, (width) => noteItems(note, width));
}

export function routingItems(report: SkillsReport, width: number, promptOf: PromptFinder): Item[] {
  const trialItems = (title: string, trials: readonly Trial[], room: number): Item[] =>
    tableItems(trials, trialColumns(title, promptOf), room, (trial) => ({open: () => trialDestination(trial)}));
  const items = ACCURACY_KINDS.flatMap((kind) => {
    const accuracy = report[kind];
    if (!accuracy) return [];
    const trialsOf = (skill: string): Trial[] => accuracy.trials.filter(({recommended}) => recommended.includes(skill));
    const opening = (title: string, trials: readonly Trial[]): Omit<Item, 'line'> => ({
      key: `${kind} ${title}`,
      open: () => listPage(title, (room) => trialItems('Prompts', trials, room).slice(1)),
    });
    return [
      ...titleItems(ACCURACY_TITLES[kind]),
      ...noteItems(accuracyLines(accuracy).join('\n'), width),
      ...(kind === 'observed'
        ? tableItems(report.observed!.hooks, adviceColumns, width, ({hook, skill, trials}) =>
            opening(`${hook}: ${skill}`, trials),
          )
        : tableItems(accuracy.skills, precisionColumns, width, ({skill}) => opening(skill, trialsOf(skill)))),
      ...trialItems('Recent misses', recentMisses(accuracy), width),
    ];
  });
  const none =
    'No hook recommended a skill, and no project here has data/skill-accuracy.jsonl, a router config or installed skills to replay.';
  return items.length > 0 ? items.slice(1) : noteItems(none, width);
}
