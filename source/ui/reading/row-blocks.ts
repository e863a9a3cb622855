import {hookScriptOf} from '../../analysis/reading/hook-labels.js';
import {type Parts} from '../../analysis/reading/parts.js';
import {dotted, formatBytes, formatDuration} from '../../base/text/format.js';
import {type HookRun} from '../../session/hooks/hook-run.js';
import {type Row, type Session} from '../../session/model.js';
import {passage, remark, type Passage} from './blocks.js';
import {callBlocks, inputText, jsonOrPlain} from './call-blocks.js';
import {code} from './code.js';
import {markdown} from './markdown.js';
import {plain, type Draw} from './wrap.js';

const BRIEF_LINES = 4;
/** What a row's summary shows of a text on a narrow screen. */
const SUMMARY_CHARACTERS = 48;
const WHOLE = {brief: Infinity};

const dimmed =
  (draw: Draw): Draw =>
  (text, width) =>
    draw(text, width).map((line) => line.map((piece) => ({...piece, tone: 'muted', isItalic: true})));

function hookBlocks(run: HookRun, session: Session): Passage[] {
  const {outcome, exitCode, durationMs, command, message} = run;
  const isFault = outcome !== 'ok' && outcome !== 'started';
  const facts = dotted(
    outcome === 'started' ? 'started; its end is not in the log' : outcome,
    exitCode !== undefined && `exit ${exitCode}`,
    formatDuration(durationMs),
    run.isSelfReported && "from the project's own hook log",
    command === undefined && 'the record names no command',
  );
  const title = dotted(`Hook ${run.name}`, hookScriptOf(run, session));
  return [
    ...passage(facts, plain(isFault ? 'bad' : 'muted'), {title}),
    ...passage(command, code('bash'), {title: 'Command'}),
    ...passage(message, plain(isFault ? 'bad' : undefined), {
      title: isFault ? 'Reason' : 'Message',
      brief: isFault ? BRIEF_LINES : 0,
    }),
    ...passage(run.context, plain(), {
      title: `Injected context · ${formatBytes(run.contextBytes)}`,
      brief: BRIEF_LINES,
    }),
    ...passage(run.stdout, jsonOrPlain, {title: 'stdout'}),
    ...passage(run.stderr, plain('warning'), {title: 'stderr'}),
  ];
}

function noticeBlocks({topic, text}: Row<'notice'>): Passage[] {
  if (topic === 'peer' || topic === 'recap' || topic === 'answer') return passage(text, markdown, WHOLE);
  if (topic === 'task' || topic === 'skill')
    return passage(text, markdown, {brief: topic === 'task' ? BRIEF_LINES : 0});
  const fitsSummary = text.length <= SUMMARY_CHARACTERS && !text.trim().includes('\n');
  return passage(text, plain(), {brief: fitsSummary ? 0 : BRIEF_LINES});
}

/** A row's own content, without its children's. */
export function rowBlocks(row: Row, session: Session, spilled?: Parts): Passage[] {
  switch (row.kind) {
    case 'prompt':
      return [
        ...remark(
          row.isRewind && 'A rewind: this prompt replaced an earlier one, and all that followed it.',
          'warning',
        ),
        ...passage(row.text, plain(), WHOLE),
      ];
    case 'reply':
      return passage(row.text, markdown, WHOLE);
    case 'thinking':
      return passage(row.text, dimmed(markdown), WHOLE);
    case 'tool':
      return callBlocks(row.call, session, spilled);
    case 'hook':
      return hookBlocks(row.run, session);
    case 'event':
      return passage(
        row.event.input && row.event.event === 'PreToolUse' ? inputText(row.event.input) : row.text,
        plain(),
      );
    case 'compaction':
      return passage(row.text, markdown, {title: 'Summary that the model was given', brief: BRIEF_LINES});
    case 'notice':
      return noticeBlocks(row);
    case 'unknown':
      return [...remark(`A record of an unknown kind: ${row.label}`, 'warning'), ...passage(row.text, plain())];
  }
}
