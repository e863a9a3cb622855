import {type Entry} from '../../formats/entry.js';
import {isToolEvent} from '../../formats/hooks/hook-events.js';
import {episodeNotices} from '../../session/episode-rows.js';
import {type RowKind} from '../../session/model.js';

/** Lower is better: what people said, the replies, the rest of what the model wrote, then what programs printed. */
export const WEIGHTS = {said: 0, reply: 1, written: 2, printed: 3} as const;

export type Searchable = {
  readonly text: string;
  readonly weight: number;
  readonly kind: RowKind;
  readonly label?: string;
};

const joined = (...parts: Array<string | undefined>): string => parts.filter(Boolean).join('\n');

/** What of an entry is searched. Both the index and the reading back of hits go through here. */
export function searchableOf(entry: Entry): Searchable | undefined {
  switch (entry.kind) {
    case 'prompt':
      return {kind: 'prompt', weight: entry.agent || entry.placement ? WEIGHTS.reply : WEIGHTS.said, text: entry.text};
    case 'title':
      return {kind: 'notice', weight: WEIGHTS.reply, label: 'title', text: entry.text};
    case 'reply':
      return {kind: 'reply', weight: WEIGHTS.reply, text: entry.text};
    case 'thinking':
    case 'compaction':
      return {kind: entry.kind, weight: WEIGHTS.written, text: entry.text};
    case 'call':
      return {kind: 'tool', weight: WEIGHTS.written, label: entry.name, text: joined(entry.name, entry.text)};
    case 'result':
    case 'spill':
      return {kind: 'tool', weight: WEIGHTS.printed, label: 'output', text: entry.text};
    case 'trace': {
      const text = joined(
        entry.text,
        entry.context,
        entry.stdout,
        entry.stderr,
        entry.name ?? entry.event,
        entry.command,
      );
      return {kind: 'hook', weight: WEIGHTS.printed, label: entry.name ?? entry.event, text};
    }
    case 'event':
      return entry.event === 'UserPromptSubmit'
        ? {kind: 'prompt', weight: WEIGHTS.reply, text: joined(entry.text, entry.event)}
        : {
            kind: isToolEvent(entry.event) ? 'tool' : 'event',
            weight: WEIGHTS.printed,
            label: entry.event,
            text: joined(entry.text, entry.event, entry.value),
          };
    case 'notice': {
      const isTyped = entry.topic === 'command' || entry.topic === 'shell';
      if (entry.topic === 'replayed' || (entry.topic === 'bookkeeping' && !entry.pullRequest)) return undefined;
      return {
        kind: 'notice',
        weight: isTyped ? WEIGHTS.said : WEIGHTS.printed,
        label: entry.pullRequest ? 'pull request' : entry.topic,
        text: entry.text,
      };
    }
    case 'episode':
      return {kind: 'notice', weight: WEIGHTS.printed, label: 'episode', text: episodeNotices([entry])[0]?.text ?? ''};
    case 'unknown':
      return {kind: 'unknown', weight: WEIGHTS.printed, label: entry.label, text: joined(entry.label, entry.text)};
    default:
      return undefined;
  }
}
