import {expect, onTestFinished, test, vi} from 'vitest';
import {decodeInput, inputReader, type Input} from '../../source/ui/terminal/input.js';

const names = (inputs: readonly Input[]): unknown[] => inputs.map((input) => ('key' in input ? input.key : input));

test.each([
  ['jjя😀\r', ['j', 'j', 'я', '😀', 'enter']],
  ['\u007F\u007F\u0004\t', ['backspace', 'backspace', 'ctrl+d', 'tab']],
  [
    '\u001B[A\u001BOB\u001B[1;5C\u001B[6~\u001B[5;2~\u001B[Z',
    ['up', 'down', 'right', 'pagedown', 'pageup', 'shift+tab'],
  ],
  ['\u001B\u001Bq', ['esc', 'esc', 'q']],
  ['\u001B[I\u001B[15~\u001B[<0;3;4m\u001B[<2;3;4M', []],
  [
    '\u001B[<0;3;4M\u001B[<65;1;2M',
    [
      {type: 'click', x: 2, y: 3},
      {type: 'wheel', x: 0, y: 1, direction: 1},
    ],
  ],
  ['\u001B[200~q\rr\u001B[201~j', [{type: 'paste', text: 'q\rr'}, 'j']],
])('%j is decoded', (text, expected) => {
  expect(names(decodeInput(text).inputs)).toEqual(expected);
});

test('a sequence may be split across reads, and a lone escape is a key after a moment', () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const inputs: Input[] = [];
  const read = inputReader((decoded) => inputs.push(...decoded));
  for (const character of '\u001B[B\u001B[200~ab\u001B[201~\u001B') read(character);
  expect(names(inputs)).toEqual(['down', {type: 'paste', text: 'ab'}]);
  vi.runAllTimers();
  expect(names(inputs).at(-1)).toBe('esc');
});
