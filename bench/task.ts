// Work that gets a process of its own: to be measured alone, or to keep the measuring process small.
import {pathToFileURL} from 'node:url';
import {packageFile} from '../source/base/package-files.js';
import {LIBRARY_CALLS} from './library-calls.js';
import {CODEX_SHAPE, SHAPES} from './shapes.js';

async function main([name = '', folder = '', shape = '', bytes, seed]: string[]): Promise<void> {
  if (name === 'generate' && shape === CODEX_SHAPE)
    return (await import('./codex.js')).generateCodex(folder, Number(bytes), Number(seed));
  if (name === 'generate')
    return (await import('./generate.js')).generate(folder, SHAPES.get(shape)!, Number(bytes), Number(seed));
  await LIBRARY_CALLS[name]!(await import(pathToFileURL(packageFile('dist', 'library', 'index.js')).href), [folder]);
}

void main(process.argv.slice(2));
