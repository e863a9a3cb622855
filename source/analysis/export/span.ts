import {createHash} from 'node:crypto';
import {type Source} from '../../formats/entry.js';

/** A span before it has a place in a trace. */
export type Step = {
  /** Names it within its trace, the same on every reading of the log. */
  readonly key: string;
  readonly name: string;
  /** Milliseconds since the epoch; absent where the log gives no time. */
  readonly startedAt?: number;
  readonly endedAt?: number;
  readonly isModelCall?: boolean;
  readonly isError?: boolean;
  /** A turn or a subagent whose log stops in mid-work. */
  readonly isUnfinished?: boolean;
  readonly source?: Source;
  readonly attributes: Readonly<Record<string, string | number | boolean | undefined>>;
  /** Attributes that hold what was said or run. They are sent only when asked for. */
  readonly content?: Readonly<Record<string, unknown>>;
};

export type Span = Omit<Step, 'key' | 'source'> & {
  readonly traceId: string;
  readonly spanId: string;
  readonly parentId?: string;
  readonly startedAt: number;
  readonly endedAt: number;
};

export const hexId = (text: string, digits: number): string =>
  createHash('sha256').update(text).digest('hex').slice(0, digits);

/** Texts in the shape of `gen_ai.input.messages` and `gen_ai.output.messages`. */
export const messages = (role: 'user' | 'assistant', text: string | undefined): unknown =>
  text ? [{role, parts: [{type: 'text', content: text}]}] : undefined;
