import {asList, asString, isObject, textOf, type JsonObject} from '../../base/files/json.js';
import {type Body} from '../entry.js';
import {type PartKind, type SentPart} from '../sent.js';
import {contentText} from './classify/content.js';
import {objectsOf, serverOf, shapeBodies, snapshotBodies, toolNames} from './sent-definitions.js';

/** `rendered` is the text that the model got, in releases that log it. */
type Reader = (attachment: JsonObject, rendered: string | undefined) => SentPart[];

const part = (kind: PartKind, name: unknown, text: string): SentPart => ({kind, name: asString(name) ?? kind, text});
const stringsOf = (value: unknown): string[] => asList(value).filter((item) => typeof item === 'string');

/** A server's name as its tools' names spell it. */
const serverName = (name: string): string => name.replace(/[^\w-]/g, '_');

function skillListing({content}: JsonObject, rendered: string | undefined): SentPart[] {
  const text = contentText(content);
  const listed = text.split(/^(?=- )/m).flatMap((line): Array<[string, number]> => {
    const name = /^- (\S+?)(?:: |$)/m.exec(line)?.[1];
    return name ? [[name, line.length]] : [];
  });
  return [{...part('skills', 'skill listing', rendered ?? text), listed}];
}

const deferredTools: Reader = ({addedLines, addedNames}) =>
  [...Map.groupBy(stringsOf(addedLines ?? addedNames), serverOf)].map(([, names]) => ({
    ...toolNames(names[0]!),
    text: names.join('\n'),
    item: 'names of tools that load on demand',
  }));

const serverInstructions: Reader = ({addedNames, addedBlocks}) =>
  stringsOf(addedBlocks).map((text, index) => ({
    ...part('mcp', serverName(stringsOf(addedNames)[index] ?? 'unnamed'), text),
    item: 'instructions',
  }));

/** A hook's plain output reaches the model only on these events. */
const PRINTS_CONTEXT = /^(?:SessionStart|UserPrompt)/;

const hookOutput: Reader = ({hookName, content}, rendered) => {
  const isSent = rendered !== undefined || PRINTS_CONTEXT.test(asString(hookName) ?? '');
  return isSent ? [part('hook', hookName, contentText(content))] : [];
};

const attachedFile: Reader = ({filename, path, content, snippet}, rendered) => [
  {
    ...part(
      'result',
      snippet === undefined ? 'attached files' : 'files changed outside the session',
      rendered ?? textOf(snippet ?? content),
    ),
    item: asString(filename ?? path),
  },
];

const READERS = new Map<unknown, Reader>([
  ['instructions', ({files}) => objectsOf(files).map(({path, content}) => part('instructions', path, textOf(content)))],
  [
    'nested_memory',
    ({path, content}, rendered) => [
      part('instructions', path, rendered ?? textOf(isObject(content) ? content['content'] : content)),
    ],
  ],
  ['skill_listing', skillListing],
  ['invoked_skills', ({skills}) => objectsOf(skills).map(({name, content}) => part('skills', name, textOf(content)))],
  ['deferred_tools_delta', deferredTools],
  ['mcp_instructions_delta', serverInstructions],
  [
    'agent_listing_delta',
    ({addedLines}, rendered) => [part('tools', 'subagent listing', rendered ?? textOf(addedLines))],
  ],
  ['hook_success', hookOutput],
  [
    'hook_additional_context',
    ({hookName, content}) => [content].flat().map((text) => part('hook', hookName, contentText(text))),
  ],
  ['file', attachedFile],
  ['directory', attachedFile],
  ['edited_text_file', attachedFile],
  ['diagnostics', ({files}, rendered) => [part('result', 'editor diagnostics', rendered ?? textOf(files))]],
  // Its row is a prompt or a notice already.
  ['queued_command', () => []],
]);

const reminder: Reader = ({type, hookName}, rendered) =>
  rendered === undefined
    ? []
    : [
        hookName
          ? part('hook', hookName, rendered)
          : {...part('other', 'reminders and environment', rendered), item: asString(type)},
      ];

/** Tools that the model loaded by searching for them. Their definitions are in the next request's shape, if anywhere. */
function loadedTools(result: unknown): Array<Body<'sent'>> {
  if (!isObject(result) || result['total_deferred_tools'] === undefined) return [];
  return [
    {kind: 'sent', parts: stringsOf(result['matches']).map((name) => ({...toolNames(name), item: name, text: name}))},
  ];
}

/** What a record added to the model's context, beyond the messages of the conversation. */
export function sentBy(record: JsonObject): Array<Body<'sent'>> {
  const {type, attachment, rendered} = record;
  if (type === 'api-request-shape') return shapeBodies(record);
  if (type === 'user') return loadedTools(record['toolUseResult']);
  if (type !== 'attachment' || !isObject(attachment)) return [];
  if (attachment['type'] === 'prompt_snapshot') return snapshotBodies(attachment);
  const text = Array.isArray(rendered)
    ? objectsOf(rendered)
        .map(({content}) => contentText(content))
        .join('\n')
    : undefined;
  const parts = (READERS.get(attachment['type']) ?? reminder)(attachment, text).filter((sent) => sent.text);
  const failedServers = objectsOf(attachment['failedMcpServers']).map(({name, error}) => ({
    name: textOf(name),
    error: textOf(error),
  }));
  return parts.length + failedServers.length > 0 ? [{kind: 'sent', parts, failedServers}] : [];
}
