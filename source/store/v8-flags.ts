// A flag holds for the whole process, and code that loads after one has changed is compiled anew. So only long work
// sets any.
const setFlag = (flag: string): void => process.getBuiltinModule('node:v8').setFlagsFromString(flag);

const HUGE_SESSION_BYTES = 48 * 2 ** 20;
const MANY_SESSIONS = 4000;

let heapGrowth = Infinity;

/** V8 otherwise lets a heap grow to four times what is live before it collects. */
function limitHeapGrowth(percent: number): void {
  if (percent < heapGrowth) setFlag(`--heap-growing-percent=${(heapGrowth = percent)}`);
}

/** With every core busy, V8's best compiler takes more time than it saves, except in the loops that split text. */
export function expectWorkOnAllCores({splitsText}: {splitsText: boolean}): void {
  setFlag(splitsText ? '--turbofan' : '--no-turbofan');
  // The largest sessions come first, and would teach V8 to expect every entry to live long.
  setFlag('--no-allocation-site-pretenuring');
  limitHeapGrowth(100);
}

export function expectSessionOf(bytes: number): void {
  if (bytes > HUGE_SESSION_BYTES) limitHeapGrowth(20);
}

/** The explorer stays open, and with thousands of sessions each report leaves much garbage. */
export function expectToKeep(sessions: number): void {
  if (sessions > MANY_SESSIONS) limitHeapGrowth(40);
}
