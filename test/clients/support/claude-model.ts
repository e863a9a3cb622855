import {type Fields} from '../../support/records.js';
import {scriptNamedIn, serveEvents, type Tokens} from './sandbox.js';

export type Call = {readonly name: string; readonly input: Fields};
/** One response: a reply, or calls made together. */
export type Step = string | Call | readonly Call[];
export type Scripts = Readonly<Record<string, readonly Step[]>>;

type Message = {readonly role: string; readonly content: string | ReadonlyArray<{readonly text?: string}>};
type Request = {readonly model: string; readonly messages: readonly Message[]; readonly tools?: readonly unknown[]};

/** A step at which the API answers with an error. */
export const REFUSAL = '(refusal)';
/** A response that makes this call reports a context so large that the client compacts it. */
export const FILL_CONTEXT: Call = {name: 'Bash', input: {command: 'echo full'}};

export const tool = (name: string, input: Fields): Call => ({name, input});
export const bash = (command: string): Call => tool('Bash', {command});
export const agent = (script: string, input?: Fields): Call =>
  tool('Agent', {
    description: script,
    prompt: `[play ${script}]`,
    subagent_type: 'general-purpose',
    run_in_background: false,
    ...input,
  });

const textOf = ({content}: Message): string =>
  typeof content === 'string' ? content : content.map(({text}) => text ?? '').join('\n');

function stepFor({messages, tools}: Request, scripts: Scripts): Step {
  // Without the tags, the client asks for its summary a second time.
  if (textOf(messages.findLast(({role}) => role === 'user')!).includes('<summary> block'))
    return '<summary>Work so far.</summary>';
  const start = messages.findLastIndex((message) => message.role !== 'assistant' && scriptNamedIn(textOf(message)));
  if (start < 0 || !tools?.length) return 'Done.';
  const answered = messages.slice(start).filter(({role}) => role === 'assistant').length;
  return scripts[scriptNamedIn(textOf(messages[start]!))!]?.[answered] ?? 'Done.';
}

function blockEvents(block: string | Call, index: number, response: number): Fields[] {
  const [start, delta] =
    typeof block === 'string'
      ? [
          {type: 'text', text: ''},
          {type: 'text_delta', text: block},
        ]
      : [
          {type: 'tool_use', id: `toolu_${response}_${index}`, name: block.name, input: {}},
          {type: 'input_json_delta', partial_json: JSON.stringify(block.input)},
        ];
  return [
    {type: 'content_block_start', index, content_block: start},
    {type: 'content_block_delta', index, delta},
    {type: 'content_block_stop', index},
  ];
}

/** A Messages API that answers a prompt holding `[play NAME]` with that script's steps, and adds up what it served. */
export async function startModel(scripts: Scripts): Promise<{url: string; served: Tokens}> {
  const served = {input: 0, output: 0, cacheRead: 0, cacheWrite: 0};
  let responses = 0;
  const url = await serveEvents<Request>('/v1/messages', (request) => {
    const number = ++responses;
    const step = stepFor(request, scripts);
    if (step === REFUSAL) return undefined;
    const usage = {
      input_tokens: number,
      output_tokens: 1,
      cache_read_input_tokens: step === FILL_CONTEXT ? 375_000 : 1000,
      cache_creation_input_tokens: 50,
    };
    const outputTokens = 10 + number;
    served.input += usage.input_tokens;
    served.output += outputTokens;
    served.cacheRead += usage.cache_read_input_tokens;
    served.cacheWrite += usage.cache_creation_input_tokens;
    const message = {id: `msg_${number}`, type: 'message', role: 'assistant', model: request.model, content: [], usage};
    const stopReason = typeof step === 'string' ? 'end_turn' : 'tool_use';
    return [
      {type: 'message_start', message},
      ...[step].flat().flatMap((block, index) => blockEvents(block, index, number)),
      {type: 'message_delta', delta: {stop_reason: stopReason}, usage: {output_tokens: outputTokens}},
      {type: 'message_stop'},
    ];
  });
  return {url, served};
}
