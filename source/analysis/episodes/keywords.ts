/** How much of a prompt the keyword rules and the router read. The rest is mostly pasted logs and code. */
export const PROMPT_CHARACTERS = 2000;

// Chinese and Japanese have no spaces, so each of their characters is a word.
const UNSPACED = /[\u3040-\u30FF\u3400-\u9FFF]/g;
const WORD = /[\p{L}\p{N}]+|\?/gu;

/** Lower-case words, without apostrophes. A question mark is a word too. */
export const wordsOf = (text: string): string[] =>
  text
    .toLowerCase()
    .replace(/['’]/g, '')
    .replaceAll('ё', 'е')
    .replaceAll('？', '?')
    .replace(UNSPACED, ' $& ')
    .match(WORD) ?? [];

/** The words with a space before and after each, so that a phrase is found by plain search. */
export const spaced = (words: readonly string[]): string => ` ${words.join(' ')} `;

/**
 * Tests spaced words for any of the keywords. A keyword is a whole word or phrase: `stem*` allows any ending,
 * `^first` must open the text and `last$` must close it.
 */
export function keywordTest(keywords: readonly string[]): (text: string) => boolean {
  const sources = keywords.flatMap((keyword) => {
    const phrase = wordsOf(keyword)
      .join(' ')
      .replaceAll('?', String.raw`\?`);
    const ending = keyword.endsWith('*') ? '' : keyword.endsWith('$') ? ' $' : ' ';
    return phrase ? [`${keyword.startsWith('^') ? '^' : ''} ${phrase}${ending}`] : [];
  });
  const pattern = new RegExp(sources.join('|'));
  return (text) => sources.length > 0 && pattern.test(text);
}

/** The first rule with one of its keywords in the text names it. */
export type Rule<Name extends string = string> = {readonly class: Name; readonly keywords: readonly string[]};

export function firstMatch<Name extends string>(rules: ReadonlyArray<Rule<Name>>): (text: string) => Name | undefined {
  const tests = rules.map((rule) => ({name: rule.class, passes: keywordTest(rule.keywords)}));
  return (text) => tests.find(({passes}) => passes(text))?.name;
}

/** Keywords, written with commas between them. */
export const anywhere = (text: string): string[] => text.split(',').map((keyword) => keyword.trim());
