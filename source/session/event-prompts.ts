import {NearestPool} from '../base/collections.js';
import {type Entry} from '../formats/entry.js';
import {rowsOfKind, type Row} from './model.js';

type HookEvent = Entry<'event'>;

const COMPARED_CHARACTERS = 200;
const SAME_PROMPT_WITHIN_MS = 3000;
/** Text that reaches the model as a prompt does, and that no person typed. */
const SUBMITTED_TOPICS = new Set(['peer', 'system', 'injected', 'task', 'goal']);

const signatureOf = (text: string): string => text.trim().slice(0, COMPARED_CHARACTERS).trim();

function poolsByText(rows: readonly Row[]): Map<string, NearestPool<Row>> {
  const byText = Map.groupBy(rows, ({text}) => signatureOf(text));
  return new Map([...byText].map(([text, group]) => [text, new NearestPool(group)]));
}

/**
 * Each UserPromptSubmit that stands for a person's prompt, with its row where the transcript has one. They are paired
 * by text first, and then by time, since a logger may cut or omit the text, and an image changes it.
 */
export function pairPrompts(rows: readonly Row[], events: readonly HookEvent[]): Map<HookEvent, Row | undefined> {
  const typed = rows.filter((row) => row.kind === 'prompt' || (row.kind === 'notice' && row.topic === 'command'));
  const prompts = poolsByText(typed);
  const notices = poolsByText(rowsOfKind(rows, 'notice').filter(({topic}) => SUBMITTED_TOPICS.has(topic)));
  const pairs = new Map<HookEvent, Row | undefined>();
  for (const event of events.filter(({event: name, isNotice}) => name === 'UserPromptSubmit' && !isNotice)) {
    const signature = signatureOf(event.text);
    const row = prompts.get(signature)?.take(event.at);
    if (row || !signature || !notices.get(signature)?.take(event.at)) pairs.set(event, row);
  }
  const paired = new Set(pairs.values());
  const rest = new NearestPool(typed.filter((row) => row.kind === 'prompt' && !paired.has(row)));
  for (const [event, row] of pairs) pairs.set(event, row ?? rest.take(event.at, SAME_PROMPT_WITHIN_MS));
  return pairs;
}
