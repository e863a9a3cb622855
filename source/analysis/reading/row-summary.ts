import {formatBytes, formatCount} from '../../base/text/format.js';
import {aside, phrase, plainly, spaced, type Phrase} from '../../base/text/phrase.js';
import {safeLine, truncate} from '../../base/text/terminal-text.js';
import {type HookOutcome} from '../../formats/hooks/bodies.js';
import {type Row, type RowKind, type Session} from '../../session/model.js';
import {hookScriptOf} from './hook-labels.js';
import {starterOf, subagentNamed} from './links.js';
import {toolWording, type Wording} from './tool-summaries.js';

export type RowSummary = {readonly label: string; readonly text: string};

/** So that an inline hook's words leave room for what it did, when it did anything. */
const LONGEST_SCRIPT = 56;

const PASTE_TAGS = /<\/?pasted_content(?: [^<>]*)?>/g;

const OUTCOMES: Readonly<Record<HookOutcome, Phrase>> = {
  ok: phrase(''),
  started: phrase(''),
  cancelled: phrase('cancelled', 'warning'),
  timeout: phrase('timed out', 'bad'),
  error: phrase('failed', 'bad'),
  blocked: phrase('blocked', 'bad'),
};

const SPEAKERS: Readonly<Record<Session['client'], string>> = {'claude-code': 'claude', codex: 'codex'};

const NOTICE_LABELS: Readonly<Record<Row<'notice'>['topic'], string>> = {
  command: 'command',
  output: 'output',
  shell: 'shell',
  interrupt: 'stopped',
  error: 'error',
  task: 'task',
  peer: 'peer',
  goal: 'goal',
  recap: 'recap',
  answer: 'answer',
  replayed: 'replayed',
  skill: 'skill',
  system: 'system',
  injected: 'injected',
  bookkeeping: 'record',
  agent: 'Agent',
  unread: 'unread',
  episode: 'episode',
};

export const withoutMarkup = (text: string): string =>
  text
    .trimStart()
    .slice(0, 1200)
    .replace(/^#{1,6} |^```\w*|\*\*|`/gm, '');

function hookWording({run}: Row<'hook'>, session: Session): Wording {
  const outcome = OUTCOMES[run.outcome];
  // A hook's JSON answer is addressed to the client; what it had to say is in the other fields.
  const printed = run.stdout?.trimStart().startsWith('{') ? undefined : run.stdout;
  const effects = [
    outcome,
    phrase(run.contextBytes > 0 && `+${formatBytes(run.contextBytes)} context`, 'warning'),
    aside(outcome.text ? run.message || run.stderr || run.context : run.context || run.message || printed),
  ];
  const script = hookScriptOf(run, session);
  const isQuiet = effects.every(({text}) => !text);
  return ['hook', phrase(run.name, 'hook'), phrase(isQuiet ? script : truncate(script, LONGEST_SCRIPT)), ...effects];
}

function noticeWording(row: Row<'notice'>, session: Session): Wording {
  const {topic, text} = row;
  const label = NOTICE_LABELS[topic];
  switch (topic) {
    case 'agent': {
      const agent = subagentNamed(session, row.agentId);
      const why = agent?.isInternal ? '(internal)' : '(its call is not in the log)';
      return [label, phrase(agent && `${agent.type}:`, 'agent'), phrase(text), aside(why)];
    }
    case 'task':
      return starterOf(session, row.label)?.action.kind === 'monitor'
        ? ['Monitor', aside(row.status ? 'end:' : 'event:'), phrase(text.replace(/^Monitor event: /, ''))]
        : [label, phrase(withoutMarkup(text))];
    case 'peer':
      return [label, phrase(row.from && `${row.from}:`, 'agent'), phrase(withoutMarkup(text))];
    case 'replayed':
      return [label, aside(row.label && `${row.label}:`), aside(text)];
    case 'episode':
      return [label, phrase(text.split('\n', 1)[0])];
    case 'skill':
      return [label, phrase(row.label), aside(`${formatCount(text.length)} characters of instructions`)];
    case 'bookkeeping':
      return [label, aside(row.label), aside(text)];
    case 'error':
    case 'unread':
      return [label, phrase(text, 'bad')];
    case 'interrupt':
      return [label, phrase(text, 'warning')];
    default:
      return [
        label,
        phrase(text, ['command', 'shell', 'goal', 'recap', 'answer'].includes(topic) ? undefined : 'muted'),
      ];
  }
}

const wordings: {readonly [Kind in RowKind]: (row: Row<Kind>, session: Session) => Wording} = {
  prompt: ({text, isRewind, isQueued, isFromParent}) => [
    isFromParent ? 'parent' : 'you',
    phrase(isRewind && '↶ rewind', 'warning'),
    aside(isQueued && '(mid-turn)'),
    phrase(text.trimStart().slice(0, 1200).replace(PASTE_TAGS, ' ')),
  ],
  reply: ({text}, {client}) => [SPEAKERS[client], phrase(withoutMarkup(text))],
  thinking: ({text}) => ['thinking', aside(withoutMarkup(text) || '(not recorded)')],
  tool: ({call}, session) => toolWording(call, session),
  hook: hookWording,
  event: ({event, text}) => ['event', phrase(event.event), aside(event.value), aside(text)],
  compaction: ({trigger, preTokens}) => [
    'compact',
    phrase(`Context compacted${preTokens ? ` from ${formatCount(preTokens)} tokens` : ''}`, 'warning'),
    aside(trigger && `(${trigger})`),
  ],
  notice: noticeWording,
  unknown: ({label, text}) => ['unknown', phrase(label), aside(text)],
};

/** A row's summary in pieces that can be coloured apart. */
export function phrasedSummary(row: Row, session: Session): {readonly label: string; readonly phrases: Phrase[]} {
  const [label, ...phrases] = (wordings[row.kind] as (row: Row, session: Session) => Wording)(row, session);
  return {label: safeLine(label, 10), phrases: spaced(phrases)};
}

/** A row as a label and one line, both safe for a terminal. Only the start of a long text is looked at. */
export function rowSummary(row: Row, session: Session): RowSummary {
  const {label, phrases} = phrasedSummary(row, session);
  return {label, text: plainly(phrases)};
}
