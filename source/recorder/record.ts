// Runs on every hook event, so whatever needs more than node:fs and node:path is imported only when it is needed.
import path from 'node:path';
import {safeName} from '../base/safe-name.js';
import {type Client} from '../formats/entry.js';
import {PROJECT_VARIABLE} from '../formats/hooks/variables.js';
import {appendLine} from './append-line.js';
import {attempt, report} from './attempt.js';
import {DUTIES} from './events.js';
import {startInBackground, type FollowUp} from './job.js';
import {EVENT_LOG, makeRunFolder} from './run-folder.js';
import {parseEvent, readStdin, type HookEvent} from './stdin.js';

const FLAGS = ['--runs-dir', '--episodes-dir', '--client', '--job'] as const;

type Options = Partial<Record<(typeof FLAGS)[number], string>>;

const NO_SESSION = 'no-session';

function parseOptions(argv: readonly string[]): {options: Options; unknown: string[]} {
  const words = argv.flatMap((word) => /^(--[\w-]+)=(.*)$/s.exec(word)?.slice(1) ?? word);
  const options: Options = {};
  const unknown: string[] = [];
  for (let word = words.shift(); word !== undefined; word = words.shift()) {
    const flag = FLAGS.find((known) => known === word);
    if (flag && words[0]) options[flag] = words.shift();
    else unknown.push(word);
  }
  return {options, unknown};
}

// A hook starts wherever the agent last went with `cd`; the project's folder stays put.
const inProject = (folder: string): string => path.resolve(process.env[PROJECT_VARIABLE] ?? '', folder);

async function keep(event: HookEvent, options: Options): Promise<void> {
  const {'--runs-dir': runsDir, '--episodes-dir': episodesDir, '--client': client} = options;
  const ts = new Date().toISOString();
  const runs = runsDir ? inProject(runsDir) : (await import('../base/app-folders.js')).recorderFolder();
  const runFolder = path.join(runs, safeName(event.sessionId ?? NO_SESSION));
  await attempt(event, () => {
    makeRunFolder(runFolder);
    const head = JSON.stringify({ts, event: event.name, session_id: event.sessionId ?? null, client});
    appendLine(path.join(runFolder, EVENT_LOG), `${head.slice(0, -1)},"payload":${event.json}}`);
  });
  if (!event.sessionId) throw new Error(`the event has no session_id, so it went to ${runFolder}`);
  const duties = DUTIES.get(event.name);
  if (!duties) return;
  const job: FollowUp = {
    event: {name: event.name, sessionId: event.sessionId},
    ts,
    client: client as Client | undefined,
    runFolder,
    cwd: event.field('cwd') ?? process.cwd(),
    episodesDir: episodesDir && event.name === 'Stop' ? inProject(episodesDir) : undefined,
  };
  await (duties.copies ? (await import('./snapshot.js')).takeSnapshot(event, duties, job) : startInBackground(job));
}

/** The hook. It never prints or fails: output would reach the model, and an exit code could block the agent. */
export async function record(argv: readonly string[]): Promise<void> {
  await attempt(undefined, async () => {
    const {options, unknown} = parseOptions(argv);
    if (options['--job']) return (await import('./background.js')).runJob(JSON.parse(options['--job']) as FollowUp);
    const event = parseEvent(readStdin());
    if (unknown.length > 0) await report(event, `ignored on the command line: ${unknown.join(' ')}`);
    await attempt(event, () => keep(event, options));
  });
}
