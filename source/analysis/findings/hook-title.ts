import {scriptLabel} from '../../session/hooks/script-name.js';
import {type HookUse} from '../hooks/hook-uses.js';

const [START, END] = [24, 40];

/** Text for the middle of a sentence. Long commands tend to differ at their end, so the middle goes. */
export const shortened = (text: string): string =>
  text.length > START + END ? `${text.slice(0, START - 1)}…${text.slice(-END)}` : text;

/** Such as `Stop hook tools/gate.mjs`. */
export function hookTitle(event: string, {script, command}: Pick<HookUse, 'script' | 'command'>): string {
  const label = scriptLabel(script, command);
  return `${event} hook ${label === script ? script : `\`${shortened(label)}\``}`;
}
