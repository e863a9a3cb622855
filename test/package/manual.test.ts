import {existsSync, readdirSync, readFileSync} from 'node:fs';
import path from 'node:path';
import {expect, test} from 'vitest';
import {packageFile} from '../../source/base/package-files.js';
import {COMMANDS} from '../../source/commands/catalogue.js';
import {flagSpelling} from '../../source/commands/flags.js';
import * as library from '../../source/index.js';

const pages = [
  'README.md',
  ...readdirSync(packageFile('docs'))
    .filter((name) => name.endsWith('.md'))
    .map((name) => `docs/${name}`),
];
const read = (file: string): string => readFileSync(packageFile(file), 'utf8');
const anchorsOf = (file: string): string[] =>
  [...read(file).matchAll(/^#+ (.+)/gm)].map(([, heading]) =>
    heading!
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );

test.each(pages)('every link in %s leads to a page and a heading', (page) => {
  const broken = [...read(page).matchAll(/\]\(([\w/.-]*)(?:#([\w-]+))?\)/g)].filter(([, name, anchor]) => {
    const target = name ? path.join(path.dirname(page), name) : page;
    return !existsSync(packageFile(target)) || (anchor !== undefined && !anchorsOf(target).includes(anchor));
  });
  expect(broken.map(([link]) => link)).toEqual([]);
});

test('the README leads to every page, and the pages name every flag', () => {
  expect(pages.slice(1).filter((page) => !read('README.md').includes(`(${page})`))).toEqual([]);
  const manual = pages.map(read).join();
  const flags = Object.values(COMMANDS).flatMap((command) => command.flags.map(flagSpelling));
  expect(flags.filter((flag) => !manual.includes(flag))).toEqual([]);
});

test("the functions in the library's tables are exported", () => {
  const methods = ['sessions', 'session', 'configuration', 'problems'];
  const named = [...read('docs/library.md').matchAll(/^\| `(\w+)\(/gm)].map(([, name]) => name!);
  expect(named).toContain('parseTranscript');
  expect(named.filter((name) => !(name in library) && !methods.includes(name))).toEqual([]);
});
