import {isObject, type JsonObject} from '../../base/files/json.js';
import {safeLine} from '../../base/text/terminal-text.js';
import {type SecretMasker} from '../secrets/masker.js';
import {type JudgedEpisode} from './episode-set.js';

const SUMMARY_CHARACTERS = 160;

function withShortSummary(event: unknown): unknown {
  if (!isObject(event) || typeof event['summary'] !== 'string') return event;
  return {...event, summary: [...safeLine(event['summary'])].slice(0, SUMMARY_CHARACTERS).join('')};
}

/** An episode as it is printed or written: with today's judgement, and masked before its error summaries are cut. */
export async function finishEpisode<Record extends JsonObject>(
  record: Record,
  masker: SecretMasker,
  judged?: Pick<JudgedEpisode, 'taskClass' | 'recommended' | 'isParallel'>,
): Promise<Record> {
  const masked = await masker.json(record);
  const {events, primary_rationale: rationale, environment} = masked;
  return {
    ...masked,
    ...(judged && {
      primary_rationale: {
        ...(rationale as JsonObject),
        task_classification: judged.taskClass,
        recommended_node: judged.recommended ?? null,
      },
      environment: {...(environment as JsonObject), parallel_session: judged.isParallel ?? false},
    }),
    events: Array.isArray(events) ? events.map(withShortSummary) : events,
  };
}
