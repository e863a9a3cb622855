import {spawn} from 'node:child_process';
import {once} from 'node:events';
import path from 'node:path';
import {setTimeout as sleep} from 'node:timers/promises';
import {quote} from 'shell-quote';
import {CLI, NODE, takePeakBytes, type Sample} from './measure.js';
import {Random} from './random.js';
import {Transcript} from './transcript.js';

const [STARTING, NEWEST, OLDEST, WORD] = ['Starting-marker', 'Newest-marker', 'Oldest-marker', 'quokkafish'];
const SETTLE_MS = 2000;
const PATIENCE_MS = 120_000;

/** In the scratch home. */
export const MARKERS = 'markers';

const random = new Random(0);
let growing: Transcript;

const logAt = (folder: string, id: string, at: number): Transcript =>
  new Transcript(random, {id, cwd: '/synthetic/marker', folder, at, bytes: 0});

function addExchange(log: Transcript, prompt: string, reply: string): Transcript {
  log.user(prompt);
  log.assistant([{type: 'text', text: reply}]);
  log.flush();
  return log;
}

/** Two sessions to look for on screen: one that is listed first, and one that only a search brings up. */
export function writeMarkers(): void {
  addExchange(logAt(MARKERS, random.uuid(), Date.UTC(2099, 0)), NEWEST, 'done');
  growing = addExchange(logAt(MARKERS, random.uuid(), Date.UTC(2000, 0)), OLDEST, `a ${WORD}`);
}

export const addTurn = (): void => void addExchange(growing, 'go on', 'done');

type Screen = {
  readonly startedAt: number;
  /** When the text is first drawn, from the last keys on. */
  readonly timeOf: (text: string) => Promise<number>;
  readonly type: (keys: string) => void;
};

/** Opens the explorer at 160×45 in a terminal made by util-linux's `script`. `measure` returns milliseconds. */
async function onScreen(paths: readonly string[], measure: (screen: Screen) => Promise<number>): Promise<Sample> {
  const command = `stty rows 45 cols 160; echo ${STARTING}; exec ${quote([...NODE, CLI, ...paths])}`;
  const child = spawn('script', ['-qfc', command, '/dev/null'], {env: {...process.env, SHELL: '/bin/sh'}});
  const closed = once(child, 'close');
  let drawn = '';
  child.stdout.setEncoding('utf8').on('data', (chunk: string) => (drawn += chunk));
  child.stdin.on('error', () => {});

  async function timeOf(text: string): Promise<number> {
    const signal = AbortSignal.timeout(PATIENCE_MS);
    while (!drawn.includes(text)) {
      const isOpen = await Promise.race([
        once(child.stdout, 'data', {signal}).then(
          () => true,
          () => false,
        ),
        closed.then(() => false),
      ]);
      if (!isOpen) throw new Error(`${text} never came on screen`);
    }
    return performance.now();
  }

  function type(keys: string): void {
    drawn = '';
    child.stdin.write(keys);
  }

  let ms;
  try {
    ms = await measure({startedAt: await timeOf(STARTING), timeOf, type});
  } finally {
    type('\u0003');
    const timer = setTimeout(() => child.kill(), 5000);
    await closed;
    clearTimeout(timer);
  }
  return {ms, peakBytes: takePeakBytes()};
}

export const timeScreen = (paths: readonly string[], until: 'list' | 'hit'): Promise<Sample> =>
  onScreen(paths, async ({startedAt, timeOf, type}) => {
    const listedAt = await timeOf(NEWEST);
    if (until === 'list') return listedAt - startedAt;
    await sleep(2000);
    type('/');
    await sleep(500);
    const typedAt = performance.now();
    type(WORD);
    return (await timeOf(OLDEST)) - typedAt;
  });

/** From writing a reply to a session that is open at its end, to seeing it. */
export const timeAppend = (file: string): Promise<Sample> =>
  onScreen([file], async ({timeOf, type}) => {
    const log = logAt(path.dirname(file), path.basename(file, '.jsonl'), Date.now());
    async function timeReply(): Promise<number> {
      const reply = `reply-${random.hex(8)}`;
      addExchange(log, 'go on', reply);
      const writtenAt = performance.now();
      return (await timeOf(reply)) - writtenAt;
    }
    await timeOf('1 session');
    type('\rG');
    // The first replies also wait for the session to be read and indexed.
    for (let count = 0; count < 2; count++) await timeReply().then(() => sleep(SETTLE_MS));
    return timeReply();
  });
