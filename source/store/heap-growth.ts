const HUGE_SESSION_BYTES = 48 * 2 ** 20;

let limit = Infinity;

/**
 * V8 lets a heap grow to four times what is live before it collects. The flag holds for the whole process, and code
 * that is loaded after it has changed is compiled anew, so it is set only for long work.
 */
function limitHeapGrowth(percent: number): void {
  if (percent >= limit) return;
  process.getBuiltinModule('node:v8').setFlagsFromString(`--heap-growing-percent=${(limit = percent)}`);
}

export const expectManySessions = (): void => limitHeapGrowth(100);

export function expectSessionOf(bytes: number): void {
  if (bytes > HUGE_SESSION_BYTES) limitHeapGrowth(20);
}
