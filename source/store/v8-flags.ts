import {setFlagsFromString} from 'node:v8';

// V8's flags hold for the whole process, so those that slow any code down are for commands, never the explorer.

/** An answer from a current index is printed before optimised code could pay for its compiling. */
export function expectBriefWork(): void {
  // Node's own modules lose their code cache once a flag has changed, so those that we need are loaded first.
  void process.stdout;
  process.getBuiltinModule('node:zlib');
  process.getBuiltinModule('node:os');
  setFlagsFromString('--no-opt --semi-space-growth-factor=16');
}

export const expectLongWork = (): void => setFlagsFromString('--opt');

/** V8 otherwise lets a heap grow to four times what is live before it collects. */
const limitHeapGrowth = (percent: number): void => setFlagsFromString(`--heap-growing-percent=${percent}`);

export function expectWorkOnAllCores(): void {
  // Each thread optimises the same code anew, on cores that are all busy: unchecked, a quarter of a first index.
  setFlagsFromString('--max-inlined-bytecode-size-cumulative=150 --no-turbo-escape');
  // Nearly all that reading makes dies young, and no core is free to help collect it.
  setFlagsFromString('--no-allocation-site-pretenuring --no-parallel-scavenge --semi-space-growth-factor=8');
  limitHeapGrowth(150);
}

const HUGE_SESSION_BYTES = 48 * 2 ** 20;

export function expectSessionOf(bytes: number): void {
  if (bytes > HUGE_SESSION_BYTES) limitHeapGrowth(20);
}

const MANY_SESSIONS = 4000;

/** With thousands of sessions, even a question that reads no log gains from optimised code, and much stays live. */
export function expectSessions(count: number): void {
  if (count <= MANY_SESSIONS) return;
  expectLongWork();
  limitHeapGrowth(100);
}
