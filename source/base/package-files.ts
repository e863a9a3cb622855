import {readFileSync} from 'node:fs';
import path from 'node:path';
import {fileURLToPath} from 'node:url';

// Every bundle lies directly in dist/, and the sources two folders below the root.
const here = path.dirname(fileURLToPath(import.meta.url));

/** A file that ships with the package. */
export const packageFile = (...parts: string[]): string =>
  path.join(here, path.basename(here) === 'dist' ? '..' : '../..', ...parts);

export const packageVersion = (): string =>
  (JSON.parse(readFileSync(packageFile('package.json'), 'utf8')) as {version: string}).version;
