import {doctorReport, type DoctorReport} from '../analysis/findings/doctor-report.js';
import {agreement, reach, runLines, verdict, type RunLine} from '../analysis/findings/doctor-words.js';
import {type Finding} from '../analysis/findings/finding.js';
import {safeLine} from '../base/text/terminal-text.js';
import {isoTime} from '../base/time.js';
import {type Command} from './command.js';
import {table, type Column} from './table.js';

const EVIDENCE_SHOWN = 3;

const RUN_COLUMNS: ReadonlyArray<Column<RunLine>> = [
  {
    title: 'RUN',
    cell: ({run: {sessionId, title}, isFirst}) => (isFirst ? `${sessionId.slice(0, 8)} ${title}` : ''),
    shrinks: true,
  },
  {title: 'AGENT', cell: ({agent}) => agent, shrinks: true},
  {title: 'EVENTS', cell: ({events}) => events, align: 'right'},
  {title: 'TRANSCRIPT', cell: ({calls}) => calls ?? '', align: 'right'},
  {title: '', cell: agreement},
  {title: 'PLAN', cell: ({run: {plan}, isFirst}) => (isFirst && plan?.file) || '', shrinks: true},
];

function* findingLines(finding: Finding): Generator<string> {
  const {severity, code, message, meaning, action, evidence} = finding;
  yield `${severity}  ${code}  (${reach(finding)})`;
  yield `  Observed  ${safeLine(message)}`;
  yield `  May mean  ${meaning}`;
  yield `  To do     ${action}`;
  for (const [index, {file, line, note = ''}] of evidence.slice(0, EVIDENCE_SHOWN).entries()) {
    yield `  ${index === 0 ? 'Evidence' : '        '}  ${safeLine(file)}:${line}  ${safeLine(note)}`;
  }
  if (evidence.length > EVIDENCE_SHOWN) yield `            and ${evidence.length - EVIDENCE_SHOWN} more in --json`;
  yield '';
}

function* lines(report: DoctorReport, width: number): Generator<string> {
  for (const finding of report.findings) yield* findingLines(finding);
  if (report.runs.length > 0)
    yield* ['Calls in recorded runs:', ...table(runLines(report.runs), RUN_COLUMNS, width), ''];
  yield `${verdict(report)}.`;
}

const findingJson = (finding: Finding): object => ({
  ...finding,
  evidence: finding.evidence.map((item) => ({...item, at: isoTime(item.at) ?? undefined})),
});

export const run: Command = async ({history, selection, flags}) => {
  const report = await doctorReport(await history(), selection, {checksRecorder: !flags.demo});
  return {
    json: () => report.findings.map(findingJson),
    text: (width) => lines(report, width),
    exitCode: report.findings.some(({severity}) => severity === 'error') ? 1 : 0,
  };
};
