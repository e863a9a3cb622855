import {doctorReport} from '../../analysis/findings/doctor-report.js';
import {agreement, runLines, verdict, type RunLine} from '../../analysis/findings/doctor-words.js';
import {type Finding} from '../../analysis/findings/finding.js';
import {type RecordedRun} from '../../analysis/findings/recorded-run.js';
import {safeLine} from '../../base/text/terminal-text.js';
import {localDay} from '../../base/time.js';
import {columnLayout, type Column} from '../columns.js';
import {bold, span} from '../line.js';
import {type Item, type Page} from '../page.js';
import {destinationOf, findingHeading, findingPage, paragraph} from './finding-page.js';

const RUN_COLUMNS: ReadonlyArray<Column<RunLine>> = [
  {
    title: 'day',
    width: 10,
    needs: 100,
    cell: ({run: {startedAt}, isFirst}) => (isFirst && startedAt ? localDay(startedAt) : ''),
  },
  {title: 'run', cell: ({run, isFirst}) => (isFirst ? run.title : '')},
  {title: 'agent', width: 15, cell: ({agent}) => span(safeLine(agent), 'agent')},
  {title: 'events', width: 6, align: 'right', cell: ({events}) => String(events)},
  {title: 'transcript', width: 10, align: 'right', cell: ({calls}) => String(calls ?? '')},
  {
    title: '',
    width: 13,
    cell: (counts) => span(agreement(counts), counts.events === counts.calls ? 'good' : 'warning'),
  },
];

const findingItems = (finding: Finding, width: number): Item[] => [
  {
    key: `${finding.code} ${finding.evidence.at(-1)?.file}:${finding.evidence.at(-1)?.line}`,
    line: findingHeading(finding, width),
    open: () => ({page: findingPage(finding)}),
  },
  ...paragraph('', finding.message, width).map((line) => ({line})),
];

function runItems(runs: readonly RecordedRun[], width: number): Item[] {
  const {heading, line} = columnLayout(RUN_COLUMNS, width);
  const items = runs.flatMap((run): Item[] => {
    const {sessionId, plan} = run;
    const agents = runLines([run]).map((counts): Item => ({
      key: `${sessionId} ${counts.agentId}`,
      line: () => line(counts),
      open: () => ({place: {sessionId, agentId: counts.agentId, at: run.startedAt}}),
    }));
    if (!plan) return agents;
    const link = [span('  plan ', 'muted'), span(safeLine(plan.file), 'accent')];
    return [...agents, {key: `${sessionId} plan`, line: link, open: () => destinationOf(plan.written)}];
  });
  return runs.length > 0
    ? [{line: []}, {line: [bold('Calls in recorded runs', 'accent')]}, {line: heading}, ...items]
    : [];
}

export const findingsPage: Page = {
  title: 'Findings',
  async load({history, selection, flags}) {
    const report = await doctorReport(history, selection, {checksRecorder: !flags.demo});
    return {
      empty: 'Nothing looks wrong in the settings, the hook runs or the recorded events.',
      layout: (width) => ({
        header: [[span(verdict(report), 'muted')]],
        items: [...report.findings.flatMap((finding) => findingItems(finding, width)), ...runItems(report.runs, width)],
      }),
    };
  },
};
