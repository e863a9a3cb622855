import {readdirSync, readFileSync} from 'node:fs';
import {expect, test} from 'vitest';
import {packageFile} from '../../source/base/package-files.js';

type Locked = {dev?: boolean; hasInstallScript?: boolean; resolved?: string};

const read = (...parts: string[]): string => readFileSync(packageFile(...parts), 'utf8');
const {dependencies} = JSON.parse(read('package.json')) as {dependencies: Record<string, string>};
const locked = Object.entries((JSON.parse(read('package-lock.json')) as {packages: Record<string, Locked>}).packages);

test('whatever the library and its types import is a dependency', () => {
  const imported = readdirSync(packageFile('dist', 'library'), {recursive: true, encoding: 'utf8'})
    .filter((file) => /\.[jt]s$/.test(file))
    .flatMap((file) => [
      ...read('dist', 'library', file).matchAll(/(?:\bfrom |\bimport\()['"]((?:@[\w-]+\/)?\w[\w.-]*)['"/]/g),
    ])
    .map((match) => match[1]!);
  expect(Object.keys(dependencies)).toEqual(expect.arrayContaining([...new Set(imported)]));
  expect(imported).toContain('zod');
});

test('nothing that users install has an install script', () => {
  expect(locked.filter(([, {dev, hasInstallScript}]) => hasInstallScript && !dev)).toEqual([]);
});

test('the lock file works with any registry', () => {
  expect(locked.filter(([, {resolved}]) => resolved)).toEqual([]);
});

test('bundled packages keep their licence notices', () => {
  expect(read('dist', 'NOTICES.txt')).toContain(read('node_modules', 'meow', 'license').trim());
});
