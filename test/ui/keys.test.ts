import {format} from 'prettier';
import {expect, test} from 'vitest';
import {MARK_HELP} from '../../source/ui/panes/about-pages.js';
import {KEY_HELP} from '../../source/ui/state/keys.js';
import {openApp} from './app-driver.js';
import {writeBillingSession} from './scenarios.js';

const INTRODUCTION = `# Keys

Press \`?\` in the explorer to see every key. The footer shows those that matter most where you are.

## Common tasks

| To | Press |
| --- | --- |
| See which session needs you | \`w\`, then \`t\` to jump to its tmux pane |
| Find who changed a file, and why | \`/\`, type \`file:cart.ts\`, then \`tab\` |
| Copy a stand-up note for the last seven days | \`W\` \`y\` |
| Find what to remove to save the most | \`7\` \`tab\` |
| Copy a command from an old subagent | \`/\`, type a part of it, then \`enter\` \`y\` |
| See whether a hook change helped | \`6\` \`shift+tab\` \`enter\` |
| Look at one repository or some dates | \`.\`, type a name or a date, then \`enter\` |`;

const NOTES = `## Scope

\`.\` opens a picker that narrows the session list, the search and every report at once. Type part of a repository's name,
a range such as \`last week\`, an age (\`3d\`), a month (\`2026-05\`) or two dates (\`2026-05-01..2026-05-09\`). A repository,
dates and a client combine: choose them one after another. The scope is shown at the top right of the pane. It starts as
the command line's \`--project\`, \`--since\` and similar flags.

The first choice is the working folder's repository if that has sessions, and otherwise the selected session's. So
\`.\` \`enter\` narrows to it, and the same two keys widen the scope again.

## Panes and views

Under 100 columns one pane is shown at a time, and \`tab\` steps through them. The search shows the selected hit in its
timeline beside the hits, or under them in a narrow terminal of 30 rows or more.

Tab 6 holds the retrospective, the week's note and the comparison around a change. Tab 7 holds usage and context.
\`tab\`, or the tab's own number, moves between these views.

A timeline folds three things into one line each: quiet hooks that ran one after another, a turn's records of unknown
kinds, and the history that a fork replays. \`enter\` opens such a line, and \`x\` folds it again. A Codex script that made one
call is shown as that call, and \`a\` shows the script too. A hook is quiet when it succeeded within a second, added no
context and left no message.

## Copying

\`y\` copies one thing that is ready to paste: a command without its description or output, a file's content without line
numbers, or a message's text. \`O\` copies the output.

Text goes to the system clipboard through \`pbcopy\`, \`wl-copy\`, \`xsel\`, \`xclip\` or PowerShell. Over SSH, or where none of
these works, the explorer asks the terminal to copy it (OSC 52). A terminal does not say whether it did, so the footer
then reads "Asked the terminal to copy". tmux needs \`set -g set-clipboard on\` for this.

## Other programs and options

- \`o\` uses \`$VISUAL\`, or else \`$EDITOR\`.
- \`r\` and \`R\` ask first. They then start \`claude\` or \`codex\` in the session's folder, without a shell.
- \`--no-mouse\` starts with the mouse off, and \`--bell\` with the bell on. \`NO_COLOR\` turns colour off.

This page is generated from \`source/ui/state/keys.ts\` and \`test/ui/keys.test.ts\`. After changing either, run
\`npx vitest run test/ui/keys --update\`.
`;

test('docs/keys.md is the key table', async () => {
  const sections = [...KEY_HELP, MARK_HELP].map(({title, bindings}) => {
    const rows = bindings.map(({keys, help}) => `| ${keys.map((key) => `\`${key}\``).join(' ')} | ${help} |`);
    return [
      `## ${title}`,
      '',
      title === MARK_HELP.title ? '| Mark | Meaning |' : '| Keys | Action |',
      '| --- | --- |',
      ...rows,
    ].join('\n');
  });
  const page = await format([INTRODUCTION, ...sections, NOTES].join('\n\n'), {parser: 'markdown'});
  await expect(page).toMatchFileSnapshot('../../docs/keys.md');
});

test.each([80, 160, 250])('? lists every key in full at %i columns, and closes again', async (columns) => {
  writeBillingSession();
  const app = await openApp({columns, rows: 100});
  await app.press('?');
  for (const {help} of KEY_HELP.flatMap(({bindings}) => bindings)) expect(app.screen()).toContain(help);
  await app.press('?');
  expect(app.cursor()).toContain('Tidy the billing module');
});
