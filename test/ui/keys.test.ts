import {format} from 'prettier';
import {expect, test} from 'vitest';
import {KEY_HELP} from '../../source/ui/state/keys.js';
import {openApp} from './app-driver.js';
import {writeBillingSession} from './scenarios.js';

const INTRODUCTION = `# Keys

\`?\` shows this list in the app. The page is generated from \`source/ui/state/keys.ts\`: after changing a key, run
\`npx vitest run test/ui/keys --update\`.`;

const NOTES = `## Notes

- Under 100 columns one pane is shown at a time, and \`tab\` steps through them.
- The current project is the working folder if it has sessions, else the selected session's. It narrows search too.
- \`●\` marks a session written to in the last two minutes, and \`!\` one with lines that could not be read.
- The bars at the right of a timeline show when each row ran within its turn. The prompt's row gives the turn's length.
- Copying uses OSC 52, so it works over SSH. The terminal must allow it; tmux needs \`set -g set-clipboard on\`.
- \`o\` uses \`$VISUAL\`, else \`$EDITOR\`.
- \`r\` and \`R\` ask first, then start \`claude --resume ID\` in the session's folder, without a shell.
- \`--no-mouse\` starts with the mouse off. \`NO_COLOR\` turns colour off.
`;

test('docs/keys.md is the key table', async () => {
  const sections = KEY_HELP.map(({title, bindings}) => {
    const rows = bindings.map(({keys, help}) => `| ${keys.map((key) => `\`${key}\``).join(' ')} | ${help} |`);
    return [`## ${title}`, '', '| Keys | Action |', '| --- | --- |', ...rows].join('\n');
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
