import {writeFileSync} from 'node:fs';
import path from 'node:path';
import {Conversation, HOOKS} from './conversation.js';
import {Random} from './random.js';
import {type Shape} from './shapes.js';

const START = Date.UTC(2026, 0, 1);
const SPAN_MS = 180 * 86_400_000;
const PROJECTS = 12;

/** Fills a Claude config folder with about `bytes` of synthetic logs. The same seed gives the same bytes. */
export function generate(configFolder: string, shape: Shape, bytes: number, seed: number): void {
  const random = new Random(seed);
  const conversation = new Conversation(random, shape.logsRequests);
  for (let written = 0; written < bytes;) {
    const cwd = `/synthetic/project-${random.below(PROJECTS)}`;
    const folder = path.join(configFolder, 'projects', cwd.replaceAll('/', '-'));
    const sitting = {id: random.uuid(), cwd, folder, at: START + random.below(SPAN_MS), bytes: 0};
    const size = Math.min(bytes - written, shape.sessionBytes(random));
    const log = conversation.open(sitting);
    for (let turn = 0; turn < shape.leastTurns || sitting.bytes < size; turn++) {
      conversation.turn(log, shape.calls(random), shape.agents(random, turn, size - sitting.bytes));
    }
    log.flush();
    written += sitting.bytes;
  }
  const hooks = Object.entries(HOOKS).map(([event, command]) => [event, [{hooks: [{type: 'command', command}]}]]);
  writeFileSync(path.join(configFolder, 'settings.json'), JSON.stringify({hooks: Object.fromEntries(hooks)}));
}
