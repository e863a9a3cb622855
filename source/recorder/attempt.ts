import {type Occasion} from './error-log.js';

export async function report(event: Occasion, error: unknown): Promise<void> {
  try {
    (await import('./error-log.js')).logError(event, error);
  } catch {
    // There is nowhere left to say it, and the agent must not hear of it.
  }
}

/** A step that fails is logged, and costs only itself. Gives whether it succeeded. */
export async function attempt(event: Occasion, step: () => unknown): Promise<boolean> {
  try {
    await step();
    return true;
  } catch (error) {
    await report(event, error);
    return false;
  }
}
