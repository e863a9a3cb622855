import {isObject, type JsonObject} from '../../base/files/json.js';
import {safeLine} from '../../base/text/terminal-text.js';
import {maskSecrets} from '../secrets/masker.js';
import {type JudgedEpisode} from './episode-set.js';

const SUMMARY_CHARACTERS = 160;

async function maskedEvent(event: unknown): Promise<unknown> {
  if (!isObject(event) || typeof event['summary'] !== 'string') return event;
  // Masked before it is cut: half a secret would not be recognised.
  const {text} = await maskSecrets(event['summary']);
  return {...event, summary: [...safeLine(text)].slice(0, SUMMARY_CHARACTERS).join('')};
}

/** An episode as it may leave the program: judged, and with the secrets in its error summaries masked. */
export async function finishEpisode<Record extends JsonObject>(
  record: Record,
  judged?: Pick<JudgedEpisode, 'taskClass' | 'recommended' | 'isParallel'>,
): Promise<Record> {
  const {events, primary_rationale: rationale, environment} = record;
  return {
    ...record,
    ...(judged && {
      primary_rationale: {
        ...(rationale as JsonObject),
        task_classification: judged.taskClass,
        recommended_node: judged.recommended ?? null,
      },
      environment: {...(environment as JsonObject), parallel_session: judged.isParallel ?? false},
    }),
    events: Array.isArray(events) ? await Promise.all(events.map(maskedEvent)) : events,
  };
}
