import {existsSync} from 'node:fs';
import {createRequire} from 'node:module';
import path from 'node:path';
import type Sqlite from 'libsql';
import {describeError, InputError} from '../base/input-error.js';
import {packageFile} from '../base/package-files.js';

const require = createRequire(packageFile('package.json'));

export function loadSqlite(): typeof Sqlite {
  try {
    return require('libsql') as typeof Sqlite;
  } catch (error) {
    const [cause] = describeError(error).split('\n');
    throw new InputError(
      `the index needs libsql, which has no working binary for ${process.platform}-${process.arch}: ${cause}`,
    );
  }
}

/** Throws as `loadSqlite` would, but takes the time to load it only when no package of binaries is installed. */
export function checkSqlite(): void {
  const hasBinaries = require.resolve.paths('libsql')?.some((folder) => existsSync(path.join(folder, '@libsql')));
  if (!hasBinaries) loadSqlite();
}
