import {execFile} from 'node:child_process';
import {mkdirSync} from 'node:fs';
import {createServer, type ServerResponse} from 'node:http';
import {type AddressInfo} from 'node:net';
import {networkInterfaces} from 'node:os';
import path from 'node:path';
import {json} from 'node:stream/consumers';
import {onTestFinished} from 'vitest';
import {type Fields} from '../../support/records.js';
import {inHome, inProject} from '../../support/world.js';

export type Tokens = {input: number; output: number; cacheRead: number; cacheWrite: number};

/** A file of the installed clients. They are never run where they could reach a network. */
export function clientFile(...parts: string[]): string {
  const folder = process.env['OBSERVER_TUI_CLIENTS'];
  if (!folder || Object.keys(networkInterfaces()).some((name) => name !== 'lo')) {
    throw new Error('Run these tests with `npm run test:clients`, which leaves them only loopback.');
  }
  return path.join(folder, 'node_modules', ...parts);
}

const SCRATCH_VARIABLES =
  /^(?:PATH|HOME|TZ|CLAUDE_CONFIG_DIR|CODEX_HOME|XDG_(?:CACHE|CONFIG|DATA|STATE)_HOME|OBSERVER_TUI_MANAGED_DIR)$/;

/** The scratch home's variables and no others, so that no key or setting of whoever runs the tests gets through. */
export const scratchEnvironment = (): NodeJS.ProcessEnv => ({
  ...Object.fromEntries(Object.entries(process.env).filter(([name]) => SCRATCH_VARIABLES.test(name))),
  LANG: 'C.UTF-8',
  TERM: 'xterm-256color',
  SHELL: '/bin/bash',
  TMPDIR: inHome(),
});

/** Runs a client in the project, without blocking the model that answers it, and gives what it printed. */
export function runClient(file: string, args: readonly string[], env: NodeJS.ProcessEnv): Promise<string> {
  mkdirSync(inProject(), {recursive: true});
  return new Promise((resolve, reject) => {
    const options = {cwd: inProject(), env, timeout: 120_000, maxBuffer: 2 ** 26};
    const child = execFile(file, args, options, (error, stdout) =>
      error ? reject(new Error(`${error.message}\n${stdout.slice(-500)}`)) : resolve(stdout),
    );
    child.stdin!.end();
  });
}

function sendEvents(response: ServerResponse, events: readonly Fields[] | undefined): void {
  if (!events)
    return void response
      .writeHead(400)
      .end(JSON.stringify({error: {type: 'invalid_request_error', message: 'Refused'}}));
  response.writeHead(200, {'content-type': 'text/event-stream'});
  response.end(events.map((event) => `event: ${event['type']}\ndata: ${JSON.stringify(event)}\n\n`).join(''));
}

/** Answers posts to `route` with server-sent events, or with none refuses them, until the test ends, and gives the server's address. */
export async function serveEvents<Request>(
  route: string,
  answer: (request: Request) => Fields[] | undefined,
): Promise<string> {
  const server = createServer((request, response) => {
    if (request.method !== 'POST' || request.url!.split('?')[0] !== route) return void response.writeHead(404).end();
    json(request).then(
      (body) => sendEvents(response, answer(body as Request)),
      () => response.destroy(),
    );
  });
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  onTestFinished(() => void server.close().closeAllConnections());
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}

/** The last `[play NAME]` in some text, which says which script the model follows. */
export const scriptNamedIn = (text: string): string | undefined => [...text.matchAll(/\[play (\w+)\]/g)].at(-1)?.[1];
