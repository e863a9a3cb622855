import {FILLER_WORDS, POLITE_WORDS, REQUEST_WORDS, TOPIC_WORDS} from './class-words.js';
import {phraseScanner, type Scan} from './phrase-scanner.js';
import {REACTION_WORDS} from './signal-words.js';

export type Request = keyof typeof REQUEST_WORDS;
type PromptCue = Request | keyof typeof TOPIC_WORDS | keyof typeof REACTION_WORDS | 'polite' | 'filler';

/** What the words of a prompt say. */
export type PromptWords = Scan<PromptCue> & {
  /** The kinds of work that it names. */
  readonly requests: readonly Request[];
  /** The first of them. */
  readonly request?: Request;
  readonly isQuestion: boolean;
  /** It picks from a list that the agent offered, as "2" or "b, but smaller" does. */
  readonly isChoice: boolean;
  readonly length: 'short' | 'medium' | 'long';
  readonly isOneWord: boolean;
  /** What the user pasted into it. */
  readonly pasted?: 'findings' | 'pastedError';
};

// The middle of a long prompt is mostly pasted logs and code, whose words are not the user's.
const HEAD_CHARACTERS = 360;
const TAIL_CHARACTERS = 120;
const PASTE_CHARACTERS = 1000;
const SHORT_CHARACTERS = 70;

// The client's own words around the user's. After the plan's heading comes a title that says which kind of work it is.
const FRAMING = /\[image[^\]\n]{0,80}\]|^\s*(?:please )?implement (?:the following|this) plan:[\s#]*(?:plan:)?/gi;
// A bare ERROR or FAIL counts only where it opens a line, because instructions use those words too.
const PASTED_ERROR =
  /(?:Error|Exception|ERROR):|\berror(?:\[\w+\]| TS\d+)?:|^(?:--- |\[| ?)(?:ERROR|FAIL(?:ED)?)\b|\b(?:fatal:|panic:|Traceback|Uncaught|npm ERR!)|exit (?:status|code):? [1-9]|\.\w{1,4}:\d+:\d+|\bFailed to\b|: command not found|___ test_/m;
const NUMBERED_REMARK = /^[\s•]*1\. .{0,200}?\.\w{1,4}:\d/;
const CHOICE = /^\s*(?:(?:do |go with )?option \w\b|(?:\d|[a-e])(?:\s*$|[.,:)]| and | - ))/i;
const ONE_WORD = /^\s*[a-zа-я]+\W*$/i;
/** Not the one that opens a URL's query. */
export const QUESTION_MARK = /[?？](?!\w)/;

const scan = phraseScanner<PromptCue>(
  [REQUEST_WORDS, TOPIC_WORDS, REACTION_WORDS, {polite: POLITE_WORDS, filler: FILLER_WORDS}],
  ['polite', 'filler', 'approval'],
);

const isRequest = (cue: string): cue is Request => cue in REQUEST_WORDS;

export const firstRequestOf = (cues: ReadonlySet<string>): Request | undefined => [...cues].find(isRequest);

function pastedIn(text: string, {cues}: Scan<PromptCue>): PromptWords['pasted'] {
  if (cues.has('findings') || NUMBERED_REMARK.test(text)) return 'findings';
  return PASTED_ERROR.test(text) ? 'pastedError' : undefined;
}

/** A slash command's name is read as words, so `/git:create-pr` says "create pr". */
export function promptWords(prompt: string, command?: string): PromptWords {
  const isLong = prompt.length > HEAD_CHARACTERS + TAIL_CHARACTERS;
  const ends = isLong ? `${prompt.slice(0, HEAD_CHARACTERS)} ${prompt.slice(-TAIL_CHARACTERS)}` : prompt;
  const name = command?.replace(/^.*[:.]/, '').replaceAll('_', ' ');
  const text = (name === undefined ? ends : ends.replace(/^\S*/, `${name}. `)).replace(FRAMING, '');
  const found = scan(text);
  const {cues, opening} = found;
  const requests = [...cues].filter(isRequest);
  return {
    cues,
    opening,
    requests,
    request: requests[0],
    isQuestion:
      opening.has('questionWord') || cues.has('question') || (QUESTION_MARK.test(text) && !opening.has('polite')),
    isChoice: CHOICE.test(text),
    length: isLong ? 'long' : text.length > SHORT_CHARACTERS ? 'medium' : 'short',
    isOneWord: ONE_WORD.test(text),
    pasted: pastedIn(prompt.slice(0, PASTE_CHARACTERS), found),
  };
}
