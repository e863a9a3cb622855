import {Writable} from 'node:stream';

const modes = (numbers: readonly number[], isOn: boolean): string =>
  numbers.map((mode) => `\u001B[?${mode}${isOn ? 'h' : 'l'}`).join('');

const ALTERNATE_SCREEN_AND_PASTE = [1049, 2004];
// With wrapping off, a character that the terminal draws wider than we measure spoils only its own row.
const CURSOR_AND_WRAPPING = [25, 7];
const MOUSE = [1000, 1006];
const SYNCHRONISED_UPDATE = [2026];
const [SAVE_TITLE, RESTORE_TITLE] = ['\u001B[22;2t', '\u001B[23;2t'];

const titled = (title: string): string => `\u001B]2;${title}\u0007`;

/**
 * The user's terminal, as the stream that Ink writes whole frames to. Only changed rows are sent, each to its own
 * address, so nothing scrolls or flickers and every row can be used.
 */
export class Terminal extends Writable {
  #frame: readonly string[] = [];
  #shown: readonly string[] = [];
  #isTaken = false;
  #usesMouse = false;
  #title = '';

  constructor() {
    super({decodeStrings: false});
    process.on('exit', () => this.release());
    process.stdout.on('resize', () => (this.#shown = []));
  }

  get columns(): number {
    return process.stdout.columns || 80;
  }

  get rows(): number {
    return process.stdout.rows || 24;
  }

  override _write(frame: string, _encoding: string, done: () => void): void {
    this.#frame = frame.split('\n');
    this.#paint();
    done();
  }

  take(): void {
    this.#switch(true);
    this.#shown = [];
    this.#paint();
  }

  release(): void {
    if (this.#isTaken) this.#switch(false);
  }

  useMouse(isOn: boolean): void {
    if (this.#isTaken && isOn !== this.#usesMouse) process.stdout.write(modes(MOUSE, isOn));
    this.#usesMouse = isOn;
  }

  /** The title must be safe for a terminal. */
  setTitle(title: string): void {
    if (this.#isTaken && title !== this.#title) process.stdout.write(titled(title));
    this.#title = title;
  }

  ring(): void {
    process.stdout.write('\u0007');
  }

  /** OSC 52: asks the terminal to set the clipboard. It gives no answer, and may refuse. */
  copy(text: string): void {
    process.stdout.write(`\u001B]52;c;${Buffer.from(text).toString('base64')}\u0007`);
  }

  #switch(isTaken: boolean): void {
    this.#isTaken = isTaken;
    process.stdout.write(
      modes(ALTERNATE_SCREEN_AND_PASTE, isTaken) +
        modes(CURSOR_AND_WRAPPING, !isTaken) +
        (this.#usesMouse ? modes(MOUSE, isTaken) : '') +
        (isTaken ? SAVE_TITLE + titled(this.#title) : RESTORE_TITLE),
    );
    process.stdin.setRawMode(isTaken);
    if (isTaken) process.stdin.resume();
    else process.stdin.pause();
  }

  #paint(): void {
    if (!this.#isTaken) return;
    const changes = this.#frame
      .map((row, index) => (row === this.#shown[index] ? '' : `\u001B[${index + 1}H\u001B[2K${row}`))
      .join('');
    this.#shown = this.#frame;
    if (changes) process.stdout.write(modes(SYNCHRONISED_UPDATE, true) + changes + modes(SYNCHRONISED_UPDATE, false));
  }
}
