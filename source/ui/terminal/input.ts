/** A key is its character, or a name such as `enter` or `ctrl+d`. Mouse cells count from 0. */
export type Input =
  | {readonly type: 'key'; readonly key: string}
  | {readonly type: 'paste'; readonly text: string}
  | {readonly type: 'click'; readonly x: number; readonly y: number}
  | {readonly type: 'wheel'; readonly x: number; readonly y: number; readonly direction: 1 | -1};

const ESCAPE = '\u001B';
const PASTE_START = `${ESCAPE}[200~`;
const PASTE_END = `${ESCAPE}[201~`;

/* oxlint-disable no-control-regex */
const TOKEN = /\u001B\[[0-?]*[ -/]*[@-~]|\u001BO[A-Z]|\r\n|./suy;
const UNFINISHED = /\u001B(?:\[[0-?]*[ -/]*|O)?$/y;
const MOUSE = /^\u001B\[<(\d+);(\d+);(\d+)M$/;
/* oxlint-enable no-control-regex */

const CONTROL_KEYS: Readonly<Record<string, string>> = {
  '\r': 'enter',
  '\n': 'enter',
  '\r\n': 'enter',
  '\t': 'tab',
  '\b': 'backspace',
  '\u007F': 'backspace',
  [ESCAPE]: 'esc',
};

/** By what follows `ESC [` or `ESC O`, without modifiers. */
const SEQUENCE_KEYS: Readonly<Record<string, string>> = {
  A: 'up',
  B: 'down',
  C: 'right',
  D: 'left',
  H: 'home',
  F: 'end',
  M: 'enter',
  Z: 'shift+tab',
  '1~': 'home',
  '7~': 'home',
  '4~': 'end',
  '8~': 'end',
  '5~': 'pageup',
  '6~': 'pagedown',
};

function mouseInput([, code, column, row]: RegExpExecArray): Input | undefined {
  const cell = {x: Number(column) - 1, y: Number(row) - 1};
  const button = Number(code) & ~0b11100;
  if (button === 64 || button === 65) return {type: 'wheel', ...cell, direction: button === 64 ? -1 : 1};
  return button === 0 ? {type: 'click', ...cell} : undefined;
}

function rowKey(token: string): string | undefined {
  if (CONTROL_KEYS[token]) return CONTROL_KEYS[token];
  if (token.startsWith(ESCAPE)) return SEQUENCE_KEYS[token.slice(2).replace(/^1;\d+(?=[A-Z])|;\d+/, '')];
  return token < ' ' ? `ctrl+${String.fromCodePoint(token.codePointAt(0)! + 96)}` : token;
}

/** Every input in some text from the terminal. `rest` may be the start of a sequence, unless the text `isComplete`. */
export function decodeInput(text: string, isComplete = false): {inputs: Input[]; rest: string} {
  const inputs: Input[] = [];
  let index = 0;
  while (index < text.length) {
    UNFINISHED.lastIndex = TOKEN.lastIndex = index;
    if (!isComplete && UNFINISHED.test(text)) break;
    const token = TOKEN.exec(text)![0];
    if (token === PASTE_START) {
      const end = text.indexOf(PASTE_END, index);
      if (end < 0 && !isComplete) break;
      inputs.push({type: 'paste', text: text.slice(index + token.length, end < 0 ? undefined : end)});
      index = end < 0 ? text.length : end + PASTE_END.length;
      continue;
    }
    index += token.length;
    // Enter sends a carriage return. A line feed with more text behind it was pasted without the markers.
    if (token.endsWith('\n') && index < text.length) {
      inputs.push({type: 'paste', text: token});
      continue;
    }
    const mouse = MOUSE.exec(token);
    const key = rowKey(token);
    const input = mouse ? mouseInput(mouse) : key && ({type: 'key', key} as const);
    if (input) inputs.push(input);
  }
  return {inputs, rest: text.slice(index)};
}

/** Takes text as it is read. A lone escape is a key once nothing has followed it for a moment. */
export function inputReader(listener: (inputs: Input[]) => void): (chunk: string) => void {
  let held = '';
  let timer: NodeJS.Timeout | undefined;
  return function read(chunk: string, isComplete = false): void {
    clearTimeout(timer);
    const {inputs, rest} = decodeInput(held + chunk, isComplete);
    held = rest;
    if (rest) timer = setTimeout(read, rest === ESCAPE ? 15 : 500, '', true);
    if (inputs.length > 0) listener(inputs);
  };
}
