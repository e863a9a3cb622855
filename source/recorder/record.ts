// Runs on every hook event, so whatever needs more than node:fs and node:path is imported only when it is needed.
import path from 'node:path';
import {appendLine} from './append-line.js';
import {attempt, report} from './attempt.js';
import {makeRunFolder, safeName} from './run-folder.js';
import {settle, takeSnapshot} from './snapshot.js';
import {parseEvent, readStdin, type HookEvent} from './stdin.js';

type Options = Partial<Record<'--runs-dir' | '--episodes-dir' | '--settle', string>>;

const NO_SESSION = 'no-session';

function parseOptions(argv: readonly string[]): {options: Options; unknown: string[]} {
  const words = argv.flatMap((word) => /^(--[\w-]+)=(.*)$/s.exec(word)?.slice(1) ?? word);
  const options: Options = {};
  const unknown: string[] = [];
  for (let word = words.shift(); word !== undefined; word = words.shift()) {
    const isKnown = word === '--runs-dir' || word === '--episodes-dir' || word === '--settle';
    if (isKnown && words[0]) options[word as keyof Options] = words.shift();
    else unknown.push(word);
  }
  return {options, unknown};
}

// A hook starts wherever the agent last went with `cd`; the project's folder stays put.
const inProject = (folder: string): string => path.resolve(process.env['CLAUDE_PROJECT_DIR'] ?? '', folder);

async function keep(event: HookEvent, options: Options): Promise<void> {
  const {'--runs-dir': runsDir, '--episodes-dir': episodesDir} = options;
  const runs = runsDir ? inProject(runsDir) : (await import('../base/app-folders.js')).recorderFolder();
  const runFolder = path.join(runs, safeName(event.sessionId ?? NO_SESSION));
  await attempt(event, () => {
    makeRunFolder(runFolder);
    const head = JSON.stringify({ts: new Date().toISOString(), event: event.name, session_id: event.sessionId ?? null});
    appendLine(path.join(runFolder, 'events.jsonl'), `${head.slice(0, -1)},"payload":${event.json}}`);
  });
  if (!event.sessionId) throw new Error(`the event has no session_id, so it went to ${runFolder}`);
  await takeSnapshot(event, runFolder, episodesDir && inProject(episodesDir));
}

/** The hook. It never prints or fails: output would reach the model, and an exit code could block the agent. */
export const record = (argv: readonly string[]): Promise<void> =>
  attempt(undefined, async () => {
    const {options, unknown} = parseOptions(argv);
    if (options['--settle']) return settle(options['--settle']);
    const event = parseEvent(readStdin());
    if (unknown.length > 0) await report(event, `ignored on the command line: ${unknown.join(' ')}`);
    await attempt(event, () => keep(event, options));
  });
