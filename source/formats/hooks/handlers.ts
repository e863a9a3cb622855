import * as z from 'zod/mini';
import {flag, number, strings, text} from '../../base/files/fields.js';
import {isObject} from '../../base/files/json.js';
import {type Problem} from '../../base/input-error.js';

export type Scope = 'managed' | 'user' | 'project' | 'local' | 'flag' | 'plugin' | 'skill' | 'agent';

/** Where a group of handlers was configured. */
export type HandlerOrigin = {
  readonly scope: Scope;
  readonly file: string;
  readonly modifiedAt: number;
  /** The plugin, skill or agent that brings the handlers. */
  readonly owner?: string;
  /** Another name that calls the skill. */
  readonly ownerAlias?: string;
  readonly pluginRoot?: string;
};

/** One configured hook. Its command is only ever read, never run. */
export type Handler = HandlerOrigin & {
  readonly event: string;
  readonly pattern: string;
  readonly type: string;
  /** The command with its `args`; for other types the URL, `server:tool` or prompt. */
  readonly command: string;
  /** The command without its `args`. */
  readonly program: string;
  /** Where they are given, no shell reads the command. */
  readonly args?: readonly string[];
  readonly condition?: string;
  readonly statusMessage?: string;
  readonly timeoutSeconds?: number;
  readonly isAsync: boolean;
  readonly isOnce: boolean;
};

const handlerSchema = z.object({
  type: text,
  command: text,
  args: strings,
  url: text,
  server: text,
  tool: text,
  prompt: text,
  if: text,
  statusMessage: text,
  timeout: number,
  async: flag,
  asyncRewake: flag,
  once: flag,
});

const matcherGroupSchema = z.object({matcher: z.nullish(z.string()), hooks: z.array(z.unknown())});

function programOf(fields: z.infer<typeof handlerSchema>): string | undefined {
  if (fields.type === 'mcp_tool') return fields.server && fields.tool ? `${fields.server}:${fields.tool}` : undefined;
  return fields.command ?? fields.url ?? fields.prompt ?? undefined;
}

const quoted = (argument: string): string => (/\s/.test(argument) ? `"${argument}"` : argument);

function toHandler(value: unknown, event: string, pattern: string, origin: HandlerOrigin): Handler | undefined {
  const fields = handlerSchema.safeParse(value).data;
  const program = fields && programOf(fields);
  if (!fields || !program) return undefined;
  return {
    ...origin,
    event,
    pattern,
    type: fields.type ?? 'command',
    program,
    args: fields.args ?? undefined,
    command: fields.args ? [program, ...fields.args].map(quoted).join(' ') : program,
    condition: fields.if ?? undefined,
    statusMessage: fields.statusMessage ?? undefined,
    timeoutSeconds: fields.timeout ?? undefined,
    isAsync: Boolean(fields.async || fields.asyncRewake),
    isOnce: Boolean(fields.once),
  };
}

/** Reads a `hooks` value. A malformed part costs only itself, and is added to `problems`. */
export function readHandlers(hooks: unknown, origin: HandlerOrigin, problems: Problem[]): Handler[] {
  const reject = (message: string): [] => {
    problems.push({file: origin.file, message});
    return [];
  };
  if (hooks === undefined || hooks === null) return [];
  if (!isObject(hooks)) return reject('"hooks" is not an object of events');
  return Object.entries(hooks).flatMap(([event, groups]) => {
    if (!Array.isArray(groups)) return reject(`hooks.${event} is not a list`);
    return groups.flatMap((value: unknown, index) => {
      const group = matcherGroupSchema.safeParse(value).data;
      if (!group) return reject(`hooks.${event}[${index}] needs a "hooks" list, and text as its matcher`);
      return group.hooks.flatMap(
        (handler, position) =>
          toHandler(handler, event, group.matcher ?? '', origin) ??
          reject(`hooks.${event}[${index}].hooks[${position}] has no command, url or prompt`),
      );
    });
  });
}
