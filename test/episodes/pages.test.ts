import {expect, test} from 'vitest';
import {openHistory} from '../../source/analysis/memory-history.js';
import {widthOf} from '../../source/base/text/terminal-text.js';
import {demoSources} from '../../source/store/demo.js';
import {comparePage} from '../../source/ui/episodes/compare-page.js';
import {episodesPage} from '../../source/ui/episodes/episodes-page.js';
import {retroPage} from '../../source/ui/episodes/retro-page.js';
import {lineText} from '../../source/ui/line.js';
import {type Item, type Page, type PageContext} from '../../source/ui/page.js';
import {skillsPage} from '../../source/ui/skills/skills-page.js';
import {assistant, call, failure, user} from '../support/records.js';
import {SESSION, writeSession} from '../support/world.js';
import {installSkill, skillCall} from './support.js';

const textOf = ({line}: Item): string => lineText(typeof line === 'function' ? line() : line);

async function itemsOf(page: Page, mode?: string): Promise<readonly Item[]> {
  const {modes = [], layout} = await page.load({history: openHistory(), selection: {}, flags: {}});
  return layout(158, mode ? modes.indexOf(mode) : 0).items;
}

const opened = (items: readonly Item[], start: string): Page =>
  (items.find((item) => textOf(item).startsWith(start))!.open!() as {page: Page}).page;

const writeStory = (): string =>
  writeSession([
    user('Fix the totals'),
    assistant('Done'),
    user('No, wrong file'),
    user('Add the tax'),
    ...skillCall('t1', 'debug'),
  ]);

test('the rework filter lists the corrected turn, and opens it', async () => {
  const file = writeStory();
  const items = await itemsOf(episodesPage, 'rework');
  expect(items.map(textOf)).toEqual([expect.stringMatching(/bugfix +rework +corrected +Fix the totals/)]);
  expect(items[0]!.open!()).toMatchObject({place: {sessionId: SESSION, source: {file, line: 1}}});
});

test('a bar opens its bucket, and in one outcome only that cell', async () => {
  writeStory();
  const bucket = async (mode?: string): Promise<Page> =>
    opened(await itemsOf(opened(await itemsOf(retroPage, mode), '+')), 'bugfix');
  expect(await itemsOf(await bucket())).toHaveLength(2);
  const cell = await itemsOf(await bucket('rework'));
  expect(cell.map(textOf)).toEqual([expect.stringContaining('Fix the totals')]);
});

test('the retrospective opens with what to do, and that opens the call that it speaks of', async () => {
  const file = writeSession([
    user('Lint it'),
    call('t1', 'Bash', {command: 'ruff .'}),
    failure('t1', 'ruff: command not found'),
  ]);
  const items = await itemsOf(retroPage);
  expect(textOf(items[0]!)).toBe('What to do');
  const [failed] = await itemsOf(opened(items, '• Install the missing'));
  expect([textOf(failed!), failed!.open!()]).toMatchObject([
    expect.stringContaining('ruff .'),
    {place: {source: {file, line: 2}}},
  ]);
});

test('a skill opens its uses, and an unused one says where it is', async () => {
  const file = writeStory();
  installSkill('idle', 'Nothing');
  const [use] = await itemsOf(opened(await itemsOf(skillsPage), 'debug'));
  expect(use!.open!()).toMatchObject({place: {source: {file, line: 5}}});
  const note = await itemsOf(opened(await itemsOf(skillsPage, 'never used'), 'idle'));
  expect(note.map(textOf).join('')).toContain('SKILL.md');
});

async function* linesUnder(page: Page, context: PageContext, width: number, depth: number): AsyncGenerator<string> {
  const {modes = [''], layout} = await page.load(context);
  for (const mode of modes.keys()) {
    const {header = [], items} = layout(width, mode);
    yield* [...header.map(lineText), ...items.map(textOf)];
    const next = items.find(({open}) => open)?.open!();
    if (depth > 0 && next && 'page' in next) yield* linesUnder(next.page, context, width, depth - 1);
  }
}

test.each([78, 158])('every mode of every page of the demo fits %i cells', async (width) => {
  const sources = demoSources();
  const history = openHistory(sources.paths, sources);
  const pages = [
    [episodesPage, {}],
    [skillsPage, {}],
    [retroPage, {}],
    [comparePage, {}],
  ] as const;
  const lines: string[] = [];
  for (const [page, flags] of pages) {
    for await (const line of linesUnder(page, {history, selection: {}, flags}, width, 1)) lines.push(line);
  }
  expect(lines.length).toBeGreaterThan(100);
  expect(lines.filter((line) => widthOf(line) > width)).toEqual([]);
});
