import {utimesSync} from 'node:fs';
import {expect, test} from 'vitest';
import {openHistory} from '../../source/analysis/memory-history.js';
import {widthOf} from '../../source/base/text/terminal-text.js';
import {NO_CONFIGURATION} from '../../source/formats/configuration.js';
import {findingsPage} from '../../source/ui/findings/findings-page.js';
import {hooksPage} from '../../source/ui/hooks/hooks-page.js';
import {sessionHooks} from '../../source/ui/hooks/session-hooks.js';
import {lineText} from '../../source/ui/line.js';
import {type Destination, type Item, type Page, type PageContent, type PageContext} from '../../source/ui/page.js';
import {call, hook, result, user} from '../support/records.js';
import {inHome, inProject, OTHER_SESSION, SESSION, writeLines, writeSession} from '../support/world.js';
import {writeSettings} from './support.js';

const context = (): PageContext => ({history: openHistory(), selection: {}, flags: {}});
const textOf = ({line}: Item): string => lineText(typeof line === 'function' ? line() : line);

function screen(content: PageContent, width = 78, mode = 0): string[] {
  const {header = [], items} = content.layout(width, mode);
  return [...header.map(lineText), ...items.map(textOf)];
}

const open = (content: PageContent, text: string): Destination =>
  content.layout(78, 0).items.find((item) => textOf(item).includes(text))!.open!();
const enter = (content: PageContent, text: string): Promise<PageContent> =>
  (open(content, text) as {page: Page}).page.load(context());

function writeStory(): string {
  writeSettings([
    ['PreToolUse', 'Bash', 'node tools/guard.mjs'],
    ['PreToolUse', 'webfetch', 'node tools/idle.mjs'],
  ]);
  return writeSession([
    user('Tidy up'),
    call('t1'),
    hook('PreToolUse:Bash', 't1', 'node tools/guard.mjs', {durationMs: 20}),
    result('t1'),
    call('t2'),
    hook('PreToolUse:Bash', 't2', 'node tools/guard.mjs', {
      type: 'hook_non_blocking_error',
      durationMs: 900,
      exitCode: 3,
      stderr: '\u001B[2Jboom',
    }),
    result('t2'),
    call('t3'),
    hook('PostToolUse:Bash', 't3', `echo ${'計画'.repeat(60)}`),
    result('t3'),
  ]);
}

test('the hooks view leads from a script to its slowest run, and on to the timeline', async () => {
  const file = writeStory();
  const view = await hooksPage.load(context());
  expect(screen(view).join('\n')).toMatch(
    /PreToolUse .*\n {2}PreToolUse:Bash .*\n {4}tools\/guard\.mjs +2 +~1 +1 +900ms 920ms\+.*idle\.mjs.*never seen/s,
  );
  const runs = await enter(view, 'guard.mjs');
  expect(screen(runs).join('\n')).toMatch(
    /Bash · project.*error +900ms +3 Tidy up *\n {2}stderr +boom\n.*ok +20ms.*~inferred/s,
  );
  expect(open(runs, '900ms')).toMatchObject({place: {sessionId: SESSION, source: {file, line: 6}}});
});

test.each([50, 78, 158, 180])('rows fit %i cells', async (width) => {
  writeStory();
  const {history} = context();
  const pane = await sessionHooks(await history.session(SESSION), await history.configuration(inProject()));
  const view = await hooksPage.load(context());
  const pages =
    width < 78 ? [] : [screen(view, width), screen(view, width, 1), screen(await findingsPage.load(context()), width)];
  expect(screen(pane, width).join('\n')).toMatch(/PreToolUse:Bash +→ \S*guard\.mjs +2 +~1/);
  expect([...screen(pane, width), ...pages.flat()].filter((line) => widthOf(line) > width)).toEqual([]);
});

test('a session known only by its episodes shows their scripts as inferred, unless a line says otherwise', async () => {
  const episode = (minute: number, fired: object): Record<string, unknown> => ({
    schema_version: 3,
    task_id: SESSION,
    timestamps: {started_at: `2026-05-01T10:0${minute}:00Z`},
    primary_rationale: {step: 1},
    events: [{kind: 'hook_fired', counts: {'PreToolUse:Bash': 8}, scripts: {'guard.mjs': 8}, ...fired}],
  });
  const file = writeLines(inHome('episodes-2026-05.jsonl'), [
    episode(1, {}),
    episode(1, {}),
    episode(2, {scripts_inferred: {'guard.mjs': 3}}),
  ]);
  const pane = await sessionHooks(await openHistory([file]).session(SESSION), NO_CONFIGURATION);
  expect(screen(pane).join('\n')).toMatch(/guard\.mjs +5 +~11\nPreToolUse:Bash +16 firings/);
});

test('a finding opens its evidence: a timeline row, or the lines of a settings file', async () => {
  const file = writeStory();
  const view = await findingsPage.load(context());
  const failing = await enter(view, 'hook-failing');
  expect(screen(failing).join('\n')).toMatch(/Observed.*May mean.*To do.*exit 3 boom/s);
  expect(open(failing, 'boom')).toMatchObject({place: {sessionId: SESSION, source: {file, line: 6}}});
  const settings = await enter(await enter(view, 'hook-never-matches'), 'settings.json');
  expect(screen(settings).join('\n')).toContain('"matcher": "webfetch"');
});

test("the pane keeps guesses apart, and counts a hook that the project's earlier sessions showed", async () => {
  writeSession([user('loud'), call('t1'), hook('PreToolUse:Bash', 't1', 'node old.mjs'), result('t1')], OTHER_SESSION);
  writeSession([user('quiet'), call('t2'), result('t2')]);
  const future = new Date('2030-01-01');
  utimesSync(writeSettings([['PreToolUse', 'Bash', 'node new.mjs', 'node old.mjs']]), future, future);
  const {history} = context();
  await history.facet('hooks');
  const pane = await sessionHooks(await history.session(SESSION), await history.configuration(inProject()), history);
  expect(screen(pane).join('\n')).toMatch(/old\.mjs +~1.*\? guessed from newer settings\n.*new\.mjs +\?1/s);
});

test("the pane lists the recorder after the user's own hooks", async () => {
  writeSession([
    hook('SessionStart:startup', 'f1', 'node /data/recorder/observer-tui.cjs record'),
    user('go'),
    call('t1'),
    hook('PreToolUse:Bash', 't1', 'node guard.mjs'),
    result('t1'),
  ]);
  const pane = await sessionHooks(await context().history.session(SESSION), NO_CONFIGURATION);
  expect(screen(pane).join('\n')).toMatch(/guard\.mjs.*observer-tui record/s);
});
