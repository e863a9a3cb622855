import {firstIndexWhere} from '../../base/collections.js';
import {type Row} from '../../session/model.js';
import {spendOfCharge, type Usage} from '../../session/usage.js';
import {providerName} from './provider.js';
import {messages, type Step} from './span.js';

type Moment = {readonly at: number; readonly output?: Row<'reply' | 'thinking' | 'tool'>};

/** The output of one request. */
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
      const {requestedAt} = moment.output;
      // Where the log has no requests, any input ends a response.
      const isNew = requestedAt === undefined ? !previous?.output : requestedAt !== responses.at(-1)?.askedAt;
      if (isNew) responses.push({askedAt: requestedAt ?? previous?.at, endedAt: moment.at, rows: []});
      responses.at(-1)!.endedAt = moment.at;
      responses.at(-1)!.rows.push(moment.output);
    }
    previous = moment;
  }
  return responses;
}

// Left to itself, a back end prices tokens from its own table, which lacks some rates such as the one-hour cache's.
const costAttributes = (usd?: number): Step['attributes'] => ({'gen_ai.usage.cost': usd, 'observer.cost_usd': usd});

/** One thread's model calls. Each starts at its request, or in an older log at the last input before it. */
export function modelSteps(rows: readonly Row[], usages: readonly Usage[], route?: string): Step[] {
  const responses = responsesOf(rows);
  const answered = new Set<Response | undefined>();
  return usages.flatMap(({messageId, form, charges, at, source}) => {
    const next =
      at === undefined || form !== 'response'
        ? undefined
        : responses[firstIndexWhere(responses, ({endedAt}) => endedAt >= at)];
    const response = next && (next.askedAt ?? 0) <= at! && !answered.has(next) ? next : undefined;
    answered.add(response);
    const reply = response?.rows.flatMap(({kind, text}) => (kind === 'reply' ? [text] : [])).join('\n\n');
    return charges.map((charge, index): Step => ({
      key: `chat ${messageId || source.line} ${index}`,
      name: `chat ${charge.model}${form === 'response' ? '' : ' (not itemised)'}`,
      startedAt: response?.askedAt ?? at,
      endedAt: response?.endedAt ?? at,
      isModelCall: true,
      source,
      attributes: {
        'gen_ai.operation.name': 'chat',
        'gen_ai.provider.name': providerName(route, charge.model, messageId),
        'gen_ai.request.model': charge.model,
        'gen_ai.response.model': charge.model,
        'gen_ai.response.id': (form === 'response' && messageId) || undefined,
        // The conventions count cached tokens as input; Anthropic's API does not.
        'gen_ai.usage.input_tokens': charge.input + charge.cacheRead + charge.cacheWrite,
        'gen_ai.usage.output_tokens': charge.output,
        'gen_ai.usage.cache_read.input_tokens': charge.cacheRead,
        'gen_ai.usage.cache_creation.input_tokens': charge.cacheWrite,
        ...costAttributes(spendOfCharge(charge, at).costUsd ?? undefined),
      },
      content: {'gen_ai.output.messages': index === 0 ? messages('assistant', reply) : undefined},
    }));
  });
}
