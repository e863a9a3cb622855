import {type PromptSignal} from './episode.js';
import {keywordTest, PROMPT_CHARACTERS, spaced, wordsOf} from './keywords.js';
import {CLASS_RULES, FILLERS, REQUEST_RULES, REQUESTS, SIGNAL_RULES, type Rule} from './prompt-rules.js';

export type Classifier = (prompt: string) => string;

// Past its first words a prompt is mostly pasted logs and code, whose words are not the user's.
const CLASS_WORDS = 60;
const SIGNAL_WORDS = 25;
const LEADING_FILLERS = new RegExp(`^(?: (?:${[...FILLERS, ...REQUESTS].join('|')})(?= ))+`);
const hasRequest = keywordTest(REQUESTS);

const opening = (prompt: string, words: number): string =>
  spaced(wordsOf(prompt.slice(0, PROMPT_CHARACTERS)).slice(0, words));

const withoutFillers = (text: string): string => text.replace(LEADING_FILLERS, '');

function firstMatch<Name extends string>(rules: ReadonlyArray<Rule<Name>>): (text: string) => Name | undefined {
  const tests = rules.map((rule) => ({name: rule.class, passes: keywordTest(rule.keywords)}));
  return (text) => tests.find(({passes}) => passes(text))?.name;
}

export function classifierOf(rules: readonly Rule[]): Classifier {
  const match = firstMatch(rules);
  return (prompt) => match(withoutFillers(opening(prompt, CLASS_WORDS))) ?? 'other';
}

/** The kind of task that a prompt asks for, by the built-in keyword rules. A heuristic. */
export const classifyPrompt: Classifier = classifierOf(CLASS_RULES);

const reactionOf = firstMatch(SIGNAL_RULES);
const requestOf = firstMatch(REQUEST_RULES);

/** What a prompt says of the turn before it. A heuristic. */
export function signalOf(prompt: string, isFirst: boolean): PromptSignal {
  if (isFirst || /^\/[\w:-]+(?:\s|$)/.test(prompt)) return 'new_task';
  const text = opening(prompt, SIGNAL_WORDS);
  const task = withoutFillers(text);
  const request =
    requestOf(task) ?? (hasRequest(text.slice(0, text.length - task.length + 1)) ? 'new_task' : undefined);
  const isGoAhead = request !== 'neutral' && /^ ok(?:ay)? /.test(text);
  return reactionOf(text) ?? (isGoAhead ? 'approval' : request) ?? 'neutral';
}
