// What filters find a line by, beside its words.
import {type Entry} from '../../formats/entry.js';
import {fold, runsOf} from './characters.js';

// `¤` is no letter, so no text can produce these terms.
export const TAGS = {
  hook: '¤h',
  error: '¤e',
  subagent: '¤a',
  prompt: '¤p',
} as const;
export const labelTag = (name: LabelName): string => `¤l${name}`;
export const toolTag = (name: string): string => `¤t${fold(runsOf(name).join(''))}`;

export function isFailure(entry: Entry): boolean {
  if (entry.kind === 'trace') return ['error', 'timeout', 'blocked'].includes(entry.outcome);
  if (entry.kind === 'event') return entry.event.endsWith('Failure');
  return entry.kind === 'result' ? entry.isError : entry.kind === 'notice' && entry.topic === 'error';
}

/** What a person typed. A subagent's prompt was written by the model. */
export const isTypedPrompt = (entry: Entry): boolean =>
  (entry.kind === 'prompt' || (entry.kind === 'event' && entry.event === 'UserPromptSubmit')) &&
  !entry.agent &&
  !entry.placement;

export type LabelName = 'model' | 'branch' | 'skill' | 'file' | 'commit' | 'pr';

/** A model, a changed path or the like, with the places in its file at which that happened. */
export type Label = readonly [value: string, places: readonly string[]];

/** What filters know of a file without reading it. */
export type FileLabels = Partial<Record<LabelName, readonly Label[]>>;

/** Tells an entry from the others of its file. */
export const placeOf = (entry: Entry): string => `${entry.offset}${'callId' in entry ? entry.callId?.slice(-4) : ''}`;
