import path from 'node:path';
import {type Body, type NoticeTopic} from '../../entry.js';
import {tagText, withoutColours} from './content.js';
import {compactTraces, stopFeedbackTrace} from './hook-traces.js';

export const notice = (topic: NoticeTopic, text: string, label?: string): Body<'notice'> => ({
  kind: 'notice',
  topic,
  text,
  label,
});

export const bookkeeping = (label: string, text = ''): Body<'notice'> => notice('bookkeeping', text, label);

export const EMPTY_OUTPUT = 'command output';

const tagsText = (text: string, ...names: string[]): string =>
  names
    .map((name) => tagText(text, name))
    .filter(Boolean)
    .join('\n');

function slashCommand(text: string): Body<'notice'> {
  const name = (tagText(text, 'command-name') ?? tagText(text, 'command-message') ?? '').replace(/^\//, '');
  return notice('command', `/${name} ${tagText(text, 'command-args') ?? ''}`.trim(), name);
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

/** Text in a user record that no person typed as a prompt, by how it opens. */
const markedText: ReadonlyArray<readonly [RegExp, Reader]> = [
  [/^<command-(?:name|message|args)>/, (text) => [slashCommand(text)]],
  [
    /^<local-command-std(?:out|err)>/,
    (text, uuid) => {
      const output = withoutColours(tagsText(text, 'local-command-stdout', 'local-command-stderr'));
      const isEmpty = !output || output === '(no content)';
      return [isEmpty ? bookkeeping(EMPTY_OUTPUT) : notice('output', output), ...compactTraces(output, uuid)];
    },
  ],
  [/^<bash-input>/, (text) => [notice('shell', tagsText(text, 'bash-input'))]],
  [/^<bash-std(?:out|err)>/, (text) => [notice('output', tagsText(text, 'bash-stdout', 'bash-stderr'))]],
  [/^<task-notification>/, (text) => [taskNotification(text)]],
  [/^<teammate-message/, (text) => [notice('peer', text.replace(/<\/?teammate-message[^<>]*>/g, ' ').trim())]],
  [/^\[Request interrupted by user/, (text) => [notice('interrupt', text)]],
  [/^(?:<local-command-caveat>|Caveat: The messages below)/, (text) => [bookkeeping('caveat', text)]],
  [/^(?:Subagent)?Stop hook feedback:/, (text) => [stopFeedbackTrace(text)!]],
  [/^Base directory for this skill: /, (text) => [skillBody(text)]],
];

export function markedBodies(text: string, uuid: string | undefined): Body[] | undefined {
  const opening = text.trimStart();
  return markedText.find(([pattern]) => pattern.test(opening))?.[1](opening, uuid);
}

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
