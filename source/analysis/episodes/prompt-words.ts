import {FINDING_WORDS} from './class-words.js';
import {anywhere, keywordTest, PROMPT_CHARACTERS, spaced, wordsOf} from './keywords.js';

/** Openings that make the rest a request, whatever its verb. */
const REQUESTS =
  anywhere(`please, pls, can you, could you, would you, will you, can u, lets, let us, i want you to, i want to,
  id like you to, id like to, i would like you to, i would like to, i need you to, i need to, we need to, you need to,
  we should, you should, i think we should, id suggest we, help me, help to, help, go ahead and, try to, try and,
  your task is to, time to, would you mind, пожалуйста, давай, нужно, надо, можешь`);

/** Openings that say nothing of the task. */
const FILLERS =
  anywhere(`ok, okay, yes, yeah, yep, sure, fine, great, good, cool, nice, perfect, thanks, thank you, no, oh, ah, hmm, hm,
  well, so, and, but, also, now, then, next, first, just, still, maybe, actually, alright, hey, hi, wait, claude, codex,
  btw, quickly, carefully, can we, could we, да, нет, ок, хорошо, отлично, спасибо, а, и, ну, теперь`);

const LEADING_FILLERS = new RegExp(`^(?: (?:${[...REQUESTS, ...FILLERS].join('|')})(?= ))+`);
const IMAGES_AND_PATHS = /\[image[^\]\n]{0,80}\]|(?<!\S)(?:https?:\/|[@~.]?[\w.-]*\/[\w.-]+\/)\S+/gi;

// What follows says which kind of work the plan is.
const PLAN_HEADING = /^\s*(?:please )?implement (?:the following|this) plan:[\s#]*(?:plan:)?/i;
// A bare ERROR or FAIL counts only where it opens a line, because instructions use those words too.
const PASTED_ERROR =
  /(?:Error|Exception|ERROR):|\berror(?:\[\w+\]| TS\d+)?:|^(?:--- |\[| ?)(?:ERROR|FAIL(?:ED)?)\b|\b(?:fatal:|panic:|Traceback|npm ERR!)|exit (?:status|code):? [1-9]|\.\w{1,4}:\d+:\d+: |\bwas blocked\b|\bFailed to\b|___ test_/m;
const NUMBERED_REMARK = /^[\s•]*1\. .{0,200}?\.\w{1,4}:\d/;
const hasRequest = keywordTest(REQUESTS);
const namesFindings = keywordTest(FINDING_WORDS);

// Past its first words a prompt is mostly pasted logs and code, whose words are not the user's.
const MOST_WORDS = 60;
const MOST_SENTENCES = 6;

/** A prompt as the keyword rules see it. Each text is in the form that `spaced` gives. */
export type PromptWords = {
  readonly count: number;
  /** The first words, as typed. */
  readonly typed: string;
  /** The same without the fillers and requests that open them, so that `^` finds the verb. */
  readonly task: string;
  /** The first sentences, each without its opening fillers. */
  readonly sentences: readonly string[];
  /** It opens with words such as "please" or "can you". */
  readonly isRequest: boolean;
  /** What the user pasted into it. */
  readonly pasted?: 'findings' | 'pastedError';
};

const withoutFillers = (text: string): string => text.replace(LEADING_FILLERS, '');

export const taskWords = (text: string): string =>
  withoutFillers(spaced(wordsOf(text.slice(0, PROMPT_CHARACTERS)).slice(0, MOST_WORDS)));

export function promptWords(prompt: string): PromptWords {
  const text = prompt.slice(0, PROMPT_CHARACTERS).replace(PLAN_HEADING, '');
  const sentences = text
    .replace(IMAGES_AND_PATHS, ' ')
    .split(/(?<=[.!?:])\s+|\n+/)
    .map(wordsOf)
    .filter((words) => words.length > 0);
  const words = sentences.flat();
  const typed = spaced(words.slice(0, MOST_WORDS));
  const task = withoutFillers(typed);
  return {
    count: words.length,
    typed,
    pasted:
      namesFindings(typed) || NUMBERED_REMARK.test(text)
        ? 'findings'
        : PASTED_ERROR.test(text)
          ? 'pastedError'
          : undefined,
    task,
    isRequest: hasRequest(typed.slice(0, typed.length - task.length + 1)),
    sentences: sentences.slice(0, MOST_SENTENCES).map((own) => withoutFillers(spaced(own))),
  };
}
