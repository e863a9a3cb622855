import {setImmediate} from 'node:timers/promises';

/** Long work that yields wherever it may be paused. */
export type Steps<Result = void> = Generator<void, Result>;

/** How many lines or entries make a step. Pausing after each would cost a few percent. */
export const STEP_ITEMS = 32;

/** Short enough that keys are not felt to wait. */
const SLICE_MS = 8;

export function finish<Result>(steps: Steps<Result>): Result {
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
  }
}

/** Lets the thread's other work in between slices. Undefined when `signal` ended it. */
export async function finishInSlices<Result>(steps: Steps<Result>, signal?: AbortSignal): Promise<Result | undefined> {
  for (; !signal?.aborted; await setImmediate()) {
    for (const endsAt = performance.now() + SLICE_MS; performance.now() < endsAt;) {
      const step = steps.next();
      if (step.done) return step.value;
    }
  }
  steps.return(undefined as never);
  return undefined;
}
