import {spawn} from 'node:child_process';
import {once} from 'node:events';
import path from 'node:path';
import {setTimeout as sleep} from 'node:timers/promises';
import {quote} from 'shell-quote';
import {CLI, NODE, takePeakBytes, type Sample} from './measure.js';
import {Random} from './random.js';
import {Transcript} from './transcript.js';

const [STARTING, NEWEST, OLDEST, WORD] = ['Starting-marker', 'Newest-marker', 'Oldest-marker', 'quokkafish'];
const PATIENCE_MS = 120_000;

/** Two sessions to look for on screen: one that is listed first, and one that only a search brings up. */
export function writeMarkers(): string {
  const folder = path.resolve('markers');
  const random = new Random(0);
  for (const [title, year, reply] of [
    [NEWEST, 2099, 'done'],
    [OLDEST, 2000, `a ${WORD}`],
  ] as const) {
    const log = new Transcript(random, {
      id: random.uuid(),
      cwd: '/synthetic/marker',
      folder,
      at: Date.UTC(year, 0),
      bytes: 0,
    });
    log.user(title);
    log.assistant([{type: 'text', text: reply}]);
    log.flush();
  }
  return folder;
}

/** Opens the explorer at 160×45 in a terminal made by util-linux's `script`. */
export async function timeScreen(paths: readonly string[], until: 'list' | 'hit'): Promise<Sample> {
  const command = `stty rows 45 cols 160; echo ${STARTING}; exec ${quote([...NODE, CLI, ...paths])}`;
  const child = spawn('script', ['-qfc', command, '/dev/null'], {env: {...process.env, SHELL: '/bin/sh'}});
  const closed = once(child, 'close');
  let drawn = '';
  child.stdout.setEncoding('utf8').on('data', (chunk: string) => (drawn += chunk));
  child.stdin.on('error', () => {});

  async function timeOf(marker: string): Promise<number> {
    const signal = AbortSignal.timeout(PATIENCE_MS);
    while (!drawn.includes(marker)) {
      const isOpen = await Promise.race([
        once(child.stdout, 'data', {signal}).then(
          () => true,
          () => false,
        ),
        closed.then(() => false),
      ]);
      if (!isOpen) throw new Error(`${marker} never came on screen`);
    }
    return performance.now();
  }

  let ms;
  try {
    const start = await timeOf(STARTING);
    ms = (await timeOf(NEWEST)) - start;
    if (until === 'hit') {
      await sleep(2000);
      child.stdin.write('/');
      await sleep(500);
      drawn = '';
      const typed = performance.now();
      child.stdin.write(WORD);
      ms = (await timeOf(OLDEST)) - typed;
    }
  } finally {
    child.stdin.write('\u0003');
    const timer = setTimeout(() => child.kill(), 5000);
    await closed;
    clearTimeout(timer);
  }
  return {ms, peakBytes: takePeakBytes()};
}
