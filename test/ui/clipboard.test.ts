import {writeText} from 'tinyclip';
import {expect, test, vi} from 'vitest';
import {lineText} from '../../source/ui/line.js';
import {copy} from '../../source/ui/terminal/clipboard.js';

vi.mock('tinyclip');

test.each([
  ['a clipboard tool', {}, true, 'Copied the command: ls', []],
  ['no clipboard tool', {}, false, 'Asked the terminal to copy the command: ls', ['ls']],
  ['SSH', {SSH_TTY: '/dev/pts/1'}, true, 'Asked the terminal to copy the command: ls', ['ls']],
])('with %s, the footer says what happened', async (_, env, hasTool, said, sent) => {
  vi.mocked(writeText).mockImplementation(() => (hasTool ? Promise.resolve() : Promise.reject(new Error('none'))));
  const texts: string[] = [];
  const notice = await copy({what: 'command', text: 'ls'}, {copy: (text) => void texts.push(text)}, env);
  expect([lineText(notice), texts]).toEqual([said, sent]);
});
