import {asList, asString, isObject, type JsonObject} from '../../base/files/json.js';
import {type Body} from '../entry.js';
import {type SentPart} from '../sent.js';

export const objectsOf = (value: unknown): JsonObject[] => asList(value).filter(isObject);

export const serverOf = (tool: string): string | undefined => /^mcp__(.+?)__/.exec(tool)?.[1];

/** The part that a tool is counted under. */
export function toolNames(tool: string): Pick<SentPart, 'kind' | 'name'> {
  const server = serverOf(tool);
  return {kind: server ? 'mcp' : 'tools', name: server ?? 'built-in tools'};
}

function toolPart(tool: JsonObject): SentPart {
  const item = asString(tool['name']) ?? 'unnamed';
  const schema = (isObject(tool['schema']) ? tool['schema'] : tool)['input_schema'];
  const text = `${item}\n\n${asString(tool['description']) ?? ''}\n\n${JSON.stringify(schema ?? {})}`;
  return {...toolNames(item), item, text};
}

function definitions(system: readonly unknown[], tools: unknown, isFallback: boolean): Array<Body<'sent'>> {
  const text = system.flatMap((block) => asString(isObject(block) ? block['text'] : block) ?? []).join('\n\n');
  const bodies: Array<Body<'sent'>> = [];
  if (text)
    bodies.push({kind: 'sent', slot: 'system', isFallback, parts: [{kind: 'system', name: 'system prompt', text}]});
  if (Array.isArray(tools))
    bodies.push({kind: 'sent', slot: 'tools', isFallback, parts: objectsOf(tools).map(toolPart)});
  return bodies;
}

/** The system prompt and the tools of an `api-request-shape` record. */
export const shapeBodies = ({shape}: JsonObject): Array<Body<'sent'>> =>
  isObject(shape) ? definitions([shape['system']].flat(), shape['tools'], false) : [];

/** The same from a `prompt_snapshot`, which is all that a fork's copied history has. */
export const snapshotBodies = ({cliPrefix, systemPrompt, tools}: JsonObject): Array<Body<'sent'>> =>
  definitions([cliPrefix, systemPrompt].flat(), tools, true);
