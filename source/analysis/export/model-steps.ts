import {firstIndexWhere} from '../../base/collections.js';
import {type Row} from '../../session/model.js';
import {spendOfCharge, type Usage} from '../../session/usage.js';
import {messages, type Step} from './span.js';

type Moment = {readonly at: number; readonly output?: Row};

/** A stretch of output with no input inside it. */
type Response = {readonly askedAt?: number; endedAt: number; readonly rows: Row[]};

function momentsOf(row: Row): Array<Partial<Moment>> {
  if (row.kind === 'reply' || row.kind === 'thinking') return [{at: row.at, output: row}];
  if (row.kind === 'tool') return [{at: row.at, output: row}, {at: row.call.result?.at}];
  const isInput = row.kind !== 'event' && !(row.kind === 'notice' && ['bookkeeping', 'agent'].includes(row.topic));
  return isInput ? [{at: row.at}] : [];
}

function responsesOf(rows: readonly Row[]): Response[] {
  const moments = rows.flatMap(momentsOf).filter((moment): moment is Moment => moment.at !== undefined);
  const responses: Response[] = [];
  let previous: Moment | undefined;
  for (const moment of moments.sort((a, b) => a.at - b.at)) {
    if (moment.output) {
      if (!previous?.output) responses.push({askedAt: previous?.at, endedAt: moment.at, rows: []});
      responses.at(-1)!.endedAt = moment.at;
      responses.at(-1)!.rows.push(moment.output);
    }
    previous = moment;
  }
  return responses;
}

/** One thread's model calls. The log has no time for a request, so a call starts at the last input before it. */
export function modelSteps(rows: readonly Row[], usages: readonly Usage[]): Step[] {
  const responses = responsesOf(rows);
  const answered = new Set<Response | undefined>();
  return usages.flatMap(({messageId, charges, at, source}) => {
    const next = at === undefined ? undefined : responses[firstIndexWhere(responses, ({endedAt}) => endedAt >= at)];
    const response = next && (next.askedAt ?? 0) <= at! && !answered.has(next) ? next : undefined;
    answered.add(response);
    const reply = response?.rows.flatMap(({kind, text}) => (kind === 'reply' ? [text] : [])).join('\n\n');
    return charges.map((charge, index): Step => ({
      key: `chat ${messageId || source.line} ${index}`,
      name: `chat ${charge.model}`,
      startedAt: response?.askedAt ?? at,
      endedAt: response?.endedAt ?? at,
      isModelCall: true,
      source,
      attributes: {
        'gen_ai.operation.name': 'chat',
        'gen_ai.request.model': charge.model,
        'gen_ai.response.model': charge.model,
        'gen_ai.response.id': messageId || undefined,
        // The conventions count cached tokens as input; Anthropic's API does not.
        'gen_ai.usage.input_tokens': charge.input + charge.cacheRead + charge.cacheWrite,
        'gen_ai.usage.output_tokens': charge.output,
        'gen_ai.usage.cache_read.input_tokens': charge.cacheRead,
        'gen_ai.usage.cache_creation.input_tokens': charge.cacheWrite,
        'observer.cost_usd': spendOfCharge(charge).costUsd ?? undefined,
      },
      content: {'gen_ai.output.messages': index === 0 ? messages('assistant', reply) : undefined},
    }));
  });
}
