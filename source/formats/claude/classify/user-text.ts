import path from 'node:path';
import {type Body, type NoticeTopic} from '../../entry.js';
import {tagText, withoutColours} from './content.js';
import {compactTraces, stopFeedbackTrace} from './hook-traces.js';
import {PEER_OPENING, peerMessages} from './peer.js';

export const notice = (topic: NoticeTopic, text: string, label?: string): Body<'notice'> => ({
  kind: 'notice',
  topic,
  text,
  label,
});

export const bookkeeping = (label: string, text = ''): Body<'notice'> => notice('bookkeeping', text, label);

const tagsText = (text: string, ...names: string[]): string =>
  names
    .map((name) => tagText(text, name))
    .filter(Boolean)
    .join('\n');

const ENDS_GOAL = /^(?:|clear|stop|off|reset|none|cancel)$/i;

function slashCommand(text: string): Body {
  const name = (tagText(text, 'command-name') ?? tagText(text, 'command-message') ?? '').replace(/^\//, '');
  const args = tagText(text, 'command-args') ?? '';
  const line = `/${name} ${args}`.trim();
  // A goal prints like a local command, and yet sets the model to work.
  if (name === 'goal' && !ENDS_GOAL.test(args)) return {kind: 'prompt', text: line, command: name, goal: args};
  return notice('command', line, name);
}

export function taskNotification(text: string): Body<'notice'> {
  return {
    ...notice('task', tagsText(text, 'summary', 'event', 'result') || text, tagText(text, 'task-id')),
    callId: tagText(text, 'tool-use-id'),
    status: tagText(text, 'status'),
  };
}

function skillBody(text: string): Body<'notice'> {
  const folder = text.slice(text.indexOf(':') + 1).split('\n', 1)[0]!;
  return notice('skill', text, path.win32.basename(folder.trim()));
}

type Reader = (text: string, uuid: string | undefined) => Body[];

type Openings = ReadonlyArray<readonly [RegExp, Reader]>;

const commandOpenings: Openings = [
  [/^<command-(?:name|message|args)>/, (text) => [slashCommand(text)]],
  [
    /^<local-command-std(?:out|err)>/,
    (text, uuid) => {
      const output = withoutColours(tagsText(text, 'local-command-stdout', 'local-command-stderr'));
      const isEmpty = !output || output === '(no content)';
      return [
        isEmpty ? {...bookkeeping('command output'), endsCommand: true} : notice('output', output),
        ...compactTraces(output, uuid),
      ];
    },
  ],
  [/^<bash-input>/, (text) => [notice('shell', tagsText(text, 'bash-input'))]],
  [/^<bash-std(?:out|err)>/, (text) => [notice('output', tagsText(text, 'bash-stdout', 'bash-stderr'))]],
];

const clientOpenings: Openings = [
  [/^<task-notification>/, (text) => [taskNotification(text)]],
  [PEER_OPENING, (text) => peerMessages(text)],
  [/^\[Request interrupted by user/, (text) => [notice('interrupt', text)]],
  [/^(?:<local-command-caveat>|Caveat: The messages below)/, (text) => [bookkeeping('caveat', text)]],
  [/^(?:Subagent)?Stop hook feedback:/, (text) => [stopFeedbackTrace(text)!]],
  [/^Base directory for this skill: /, (text) => [skillBody(text)]],
];

function byOpening(openings: Openings, text: string, uuid?: string): Body[] | undefined {
  const opening = text.trimStart();
  return openings.find(([pattern]) => pattern.test(opening))?.[1](opening, uuid);
}

/** A slash command or a `!` command, or what it printed. */
export const localCommand = (text: string, uuid?: string): Body[] | undefined => byOpening(commandOpenings, text, uuid);

/** Text that no person typed, told by how it opens. */
const clientText = (text: string): Body[] | undefined => byOpening(clientOpenings, text);

/** What a text means when it is anything but a plain prompt. */
export const markedBodies = (text: string, uuid: string | undefined): Body[] | undefined =>
  localCommand(text, uuid) ?? clientText(text);

const WRAPPER = /^\s*<(system-reminder|ide_opened_file|ide_selection|ide_diagnostics|user-prompt-submit-hook)>/;

/** Takes the reminders and editor state that Claude Code puts before a prompt off it. */
export function splitInjected(text: string): {injected: string[]; typed: string} {
  const injected: string[] = [];
  let typed = text;
  for (let found = WRAPPER.exec(typed); found; found = WRAPPER.exec(typed)) {
    const closing = `</${found[1]}>`;
    const end = typed.indexOf(closing);
    if (end < 0) break;
    injected.push(typed.slice(found[0].length, end).trim());
    typed = typed.slice(end + closing.length).trimStart();
  }
  return {injected, typed};
}
