import {call, failure, result, type Fields} from '../support/records.js';
import {writeSession} from '../support/world.js';
import {episodesIn} from './support.js';

let calls = 0;
export const did = (name: string, input: Fields): Fields[] => [call(`t${++calls}`, name, input), result(`t${calls}`)];
export const edit = (
  before = 'const rate = 0.19;',
  after = 'const rate = rateOf(country);',
  file = '/shop/tax.ts',
): Fields[] => did('Edit', {file_path: file, old_string: before, new_string: after});
export const shell = (command: string): Fields[] => did('Bash', {command});
export const read = (): Fields[] => did('Read', {file_path: '/shop/tax.ts'});
export const failed = (text: string): Fields[] => [call(`t${++calls}`), failure(`t${calls}`, text)];

export async function judged(...lines: Array<Fields | Fields[]>): ReturnType<typeof episodesIn> {
  writeSession(lines.flat());
  return episodesIn();
}
