import {once} from 'node:events';
import {McpServer, type CallToolResult} from '@modelcontextprotocol/server';
import {serveStdio} from '@modelcontextprotocol/server/stdio';
import {maskSecrets} from '../../analysis/secrets/masker.js';
import {describeError} from '../../base/input-error.js';
import {packageVersion} from '../../base/package-files.js';
import {type Command, type CommandSpec, type Invocation} from '../command.js';
import {callTool, DATA_NOTICE, inputSchemaOf, type ToolInput} from './tool.js';

const INSTRUCTIONS = `Read-only reports on this user's coding-agent sessions. Find a session with search or sessions, then read it with summary or show. A query can hold "phrases", -words, and the filters file:, commit:, pr:, tool:, hook:, skill:, agent:, project:, session:, since:, until:, is:prompt and is:error. ${DATA_NOTICE}`;

const READ_ONLY = {readOnlyHint: true, openWorldHint: false};

async function resultOf(spec: CommandSpec, input: ToolInput, invocation: Invocation): Promise<CallToolResult> {
  try {
    (await invocation.history()).refresh();
    return {content: [{type: 'text', text: JSON.stringify(await callTool(spec, input, invocation))}]};
  } catch (error) {
    return {isError: true, content: [{type: 'text', text: (await maskSecrets(describeError(error))).text}]};
  }
}

/** Serves until the client closes stdin, and the calls made by then are answered. */
export const run: Command = async (invocation) => {
  // One call at a time: a refresh must not change the logs under another call, and a new search ends an older one.
  let latest: Promise<unknown> = Promise.resolve();
  serveStdio(() => {
    const server = new McpServer({name: 'observer-tui', version: packageVersion()}, {instructions: INSTRUCTIONS});
    for (const [name, spec] of Object.entries(invocation.commands).filter(([, {isTool}]) => isTool)) {
      server.registerTool(
        name,
        {description: spec.help, inputSchema: inputSchemaOf(spec), annotations: READ_ONLY},
        (input) => (latest = latest.then(() => resultOf(spec, input, invocation))) as Promise<CallToolResult>,
      );
    }
    return server;
  });
  await once(process.stdin, 'end');
  await latest;
  return {};
};
