import {sessionMarkdown} from '../../analysis/work/work-markdown.js';
import {costWords, leftWords, planWords, sessionWords, subagentWords} from '../../analysis/work/work-words.js';
import {workOf, type FileWork, type SubagentWork, type Work} from '../../analysis/work/work.js';
import {withoutMarkup} from '../../analysis/reading/row-summary.js';
import {countPhrases} from '../../analysis/reading/tool-summaries.js';
import {SecretMasker} from '../../analysis/secrets/masker.js';
import {projectName} from '../../analysis/selection.js';
import {summarise} from '../../analysis/summary.js';
import {bar, dotted, formatCost} from '../../base/text/format.js';
import {spaced} from '../../base/text/phrase.js';
import {pad, safeLine} from '../../base/text/terminal-text.js';
import {type Session} from '../../session/model.js';
import {taskLine} from '../../session/subagents.js';
import {titleLine} from '../../session/title.js';
import {bold, span, type Line, type Tone} from '../line.js';
import {type Item, type Page} from '../page.js';
import {pathEnd} from './captions.js';
import {planDifferences, planPage} from './plan-page.js';
import {sectionItems, spotItem} from './work-items.js';
import {wrap} from './wrap.js';

const TEXT_LINES = 4;
const REPORT_LINES = 2;
const LAST_COMMANDS = 3;
const BAR_CELLS = 10;

/** The first lines of a text, with its own line breaks taken out. */
function opening(text: string, width: number, count: number, tone?: Tone): Line[] {
  const lines = wrap([span(safeLine(withoutMarkup(text), 1200), tone)], width - 2);
  return lines
    .slice(0, count)
    .map((line, index) => (index === count - 1 && lines.length > count ? [...line, span(' …', 'muted')] : line));
}

const textItems = (id: string, said: Work['goal'], width: number): Item[] =>
  said
    ? opening(said.text, width, TEXT_LINES).map((line, index) =>
        index === 0 ? spotItem(id, said.spot, line, said.text) : {line},
      )
    : [];

const fileLine = (file: FileWork, width: number): Line =>
  spaced([{text: pathEnd(file.path, width - 14)}, ...countPhrases(file)]);

export const commitLine = ({sha, subject}: Work['commits'][number]): Line => [
  span(sha ? `${safeLine(sha.slice(0, 8))} ` : '', 'code'),
  span(safeLine(subject ?? '')),
];

export const taskItemLine = ({text, status}: Work['openTasks'][number]): Line => [
  span(status === 'in_progress' ? '◐ ' : '○ ', 'warning'),
  span(safeLine(text)),
];

function subagentItems(id: string, agent: SubagentWork, width: number): Item[] {
  const under = (label: string, line: Line, tone: Tone = 'muted'): Line => [span(`  ${pad(label, 7)}`, tone), ...line];
  const report = opening(agent.report ?? '(no report)', width - 9, REPORT_LINES);
  return [
    spotItem(
      id,
      agent.spot,
      [bold(safeLine(agent.type), 'agent'), span(` ${safeLine(taskLine(agent.task))}`)],
      agent.report,
    ),
    ...report.map((line, index) => ({line: under(index === 0 ? 'said' : '', line)})),
    {line: under('did', [span(subagentWords(agent))])},
    ...agent.commands
      .slice(-LAST_COMMANDS)
      .map(({command, isError, spot}) =>
        spotItem(
          id,
          spot,
          under(isError ? 'failed' : 'ran', [span(safeLine(command, width), 'code')], isError ? 'bad' : 'muted'),
          command,
        ),
      ),
    ...agent.files.map((file) => spotItem(id, file.spot, under('edited', fileLine(file, width - 9)), file.path)),
  ];
}

function turnItems(id: string, turns: Work['turns']): Item[] {
  const dearest = turns.reduce((most, {spend}) => Math.max(most, spend.costUsd ?? 0), 0);
  return turns.map(({number, prompt, spend, spot}) =>
    spotItem(id, spot, () => [
      span(`${pad(String(number), 3, 'right')} `, 'muted'),
      span(`${pad(formatCost(spend), 8, 'right')} `),
      span(`${pad(bar((spend.costUsd ?? 0) / (dearest || 1), BAR_CELLS), BAR_CELLS)} `, 'accent'),
      span(titleLine(prompt) || '(before the first prompt)'),
    ]),
  );
}

function planItems(session: Session, {plan}: Work, width: number): Item[] {
  if (!plan) return [];
  const link: Item = {
    line: [span('→ ', 'accent'), span(titleLine(plan.text.trim().split('\n', 1)[0]))],
    open: () => ({page: planPage(session)}),
  };
  const differences = {...plan, files: {...plan.files, asPlanned: []}, agents: {...plan.agents, asPlanned: []}};
  return [...sectionItems('Plan', [link], planWords(plan)), ...planDifferences(session.id, differences, width)];
}

function summaryItems(session: Session, work: Work, width: number): Item[] {
  const {id} = session;
  return [
    ...sectionItems('Goal', textItems(id, work.goal, width)),
    ...sectionItems('Recap', textItems(id, work.recap, width)),
    ...sectionItems(
      'Commits',
      work.commits.map((commit) => spotItem(id, commit.spot, commitLine(commit), commit.sha)),
    ),
    ...sectionItems(
      'Pull requests',
      work.pullRequests.map(({url, spot}) => spotItem(id, spot, [span(safeLine(url))], url)),
    ),
    ...sectionItems(
      'Open tasks',
      work.openTasks.map((task) => spotItem(id, task.spot, taskItemLine(task), task.text)),
    ),
    ...sectionItems(
      'Files changed',
      work.files.map((file) => spotItem(id, file.spot, () => fileLine(file, width), file.path)),
    ),
    ...planItems(session, work, width),
    ...sectionItems(
      'Subagents',
      work.subagents.flatMap((agent) => subagentItems(id, agent, width)),
    ),
    ...sectionItems('Cost by turn', turnItems(id, work.turns), costWords(work.spend)),
  ];
}

/** What a session left. Each item opens its row, and the page copies as Markdown with secrets masked. */
export const summaryPage = (session: Session): Page => ({
  title: 'Summary',
  async load() {
    const one = {session: summarise(session), work: workOf(session)};
    const masked = await new SecretMasker().json(one);
    const facts = dotted(projectName(session.repository ?? session.project), sessionWords(one), leftWords(one.work));
    return {
      empty: 'This session left nothing.',
      copy: () => sessionMarkdown(masked),
      layout: (width) => ({
        header: [[bold(safeLine(session.title))], ...wrap([span(safeLine(facts), 'muted')], width)],
        items: summaryItems(session, one.work, width),
      }),
    };
  },
});
