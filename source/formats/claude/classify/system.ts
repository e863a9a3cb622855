import {asString, isObject, textOf} from '../../../base/files/json.js';
import {type Body} from '../../entry.js';
import {type SystemRecord} from '../transcript-schemas.js';
import {withoutColours} from './content.js';
import {blockedPromptTrace, legacyTrace, stopSummaryTraces} from './hook-traces.js';
import {bookkeeping, localCommand, notice} from './user-text.js';

function plainNotice(record: SystemRecord): Body[] {
  const text = withoutColours(record.content ?? record.prompt ?? record.subtype?.replaceAll('_', ' ') ?? '');
  const trace = blockedPromptTrace(text, record.toolUseID ?? record.uuid ?? undefined);
  return [trace ?? notice(record.level === 'error' ? 'error' : 'system', text, record.subtype ?? undefined)];
}

function withoutSubtype(record: SystemRecord): Body[] {
  const text = withoutColours(record.content ?? '');
  if (/^Running \S+\.\.\.$/.test(text)) return [bookkeeping('hook start', text)];
  const trace = legacyTrace(record);
  return trace ? [trace] : plainNotice(record);
}

function apiError({error, retryAttempt}: SystemRecord): Body[] {
  const cause = (isObject(error) ? asString(error['formatted'] ?? error['message']) : undefined) ?? textOf(error);
  return [
    {...notice('error', `API error: ${cause}${retryAttempt ? ` (retry ${retryAttempt})` : ''}`), isRetried: true},
  ];
}

const boundary = ({compactMetadata}: SystemRecord): Body[] => [
  {
    kind: 'compaction',
    text: '',
    trigger: compactMetadata?.trigger ?? undefined,
    preTokens: compactMetadata?.preTokens ?? undefined,
  },
];

const recap = (text: string): Body => notice('recap', text.replace('(disable recaps in /config)', '').trim());

function commandRecord(record: SystemRecord): Body[] {
  const bodies = localCommand(record.content ?? '', record.uuid ?? undefined) ?? plainNotice(record);
  const [first] = bodies;
  if (first?.kind !== 'notice') return bodies;
  if (record.commandRun?.command === 'recap' && first.topic === 'output') return [recap(first.text)];
  // `/fork` writes the total for its copy to start from.
  if (first.topic === 'command' && first.label === 'fork') first.cancelsExit = true;
  if (record.isForkedSkillReply) first.forkedSkill = 'answered';
  else if (record.content?.endsWith('</forked-skill-launch>')) first.forkedSkill = 'launched';
  return bodies;
}

const subtypes = new Map<string, (record: SystemRecord) => Body[]>([
  ['stop_hook_summary', stopSummaryTraces],
  ['compact_boundary', boundary],
  ['api_error', apiError],
  ['turn_duration', ({durationMs}) => [bookkeeping('turn_duration', `${durationMs} ms`)]],
  ['microcompact_boundary', ({content}) => [bookkeeping('microcompact_boundary', content ?? '')]],
  ['local_command', commandRecord],
  ['informational', plainNotice],
  ['away_summary', ({content}) => [recap(content ?? '')]],
  ['bridge_status', plainNotice],
  ['scheduled_task_fire', plainNotice],
  ['model_refusal_fallback', plainNotice],
  ['model_refusal_no_fallback', plainNotice],
  ['agents_killed', plainNotice],
]);

export function classifySystem(record: SystemRecord): Body[] | undefined {
  return record.subtype ? subtypes.get(record.subtype)?.(record) : withoutSubtype(record);
}
