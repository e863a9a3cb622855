import {REQUEST_WORDS, TOPIC_WORDS} from './class-words.js';
import {phraseScanner} from './phrase-scanner.js';
import {QUESTION_MARK, type Request} from './prompt-words.js';
import {REPLY_LEAD_INS, REPORT_WORDS} from './reply-words.js';

type ReplyCue = Request | keyof typeof REPORT_WORDS | 'fault' | 'options' | 'leadIn';

/** What the agent said of its turn. Its wording is far more regular than a user's. */
export type ReplyReading = {
  /** The cues at the start of its first reply, where it takes up the prompt. */
  readonly response: ReadonlySet<ReplyCue>;
  /** Those at the start of its last reply, where it sums up. */
  readonly summary: ReadonlySet<ReplyCue>;
  /** The summary's first words, as in "Done. Committed". */
  readonly headline: ReadonlySet<ReplyCue>;
  /** Whether the response or the summary holds a cue. */
  readonly says: (cue: ReplyCue) => boolean;
  /** Those of the question that it ended on, if it did. */
  readonly closingQuestion?: ReadonlySet<ReplyCue>;
};

const RESPONSE_CHARACTERS = 120;
const SUMMARY_CHARACTERS = 200;
const CLOSING_CHARACTERS = 120;

const scan = phraseScanner<ReplyCue>(
  [REQUEST_WORDS, REPORT_WORDS, {fault: TOPIC_WORDS.fault, options: TOPIC_WORDS.options, leadIn: REPLY_LEAD_INS}],
  ['leadIn'],
);

export function readReplies(first: string, last: string): ReplyReading {
  const {cues: summary, opening: headline} = scan(last.slice(0, SUMMARY_CHARACTERS));
  const closing = last.slice(-CLOSING_CHARACTERS);
  const response = first === last ? summary : scan(first.slice(0, RESPONSE_CHARACTERS)).cues;
  return {
    response,
    says: (cue) => response.has(cue) || summary.has(cue),
    summary,
    headline,
    closingQuestion: QUESTION_MARK.test(closing) ? scan(closing).cues : undefined,
  };
}
