const EXCLUSION =
  /\b(?:do not|don['’]t|never) (?:use|trigger)|\bnot for\b|\bskip (?:when|if|for)|(?<![а-я])не (?:для|использ|активир)/i;
const LIST =
  /(?:\btrigger(?:s|ed| words| phrases| keywords)?(?: (?:on|by|include|with)\b:?|:)|\bkeywords:|триггеры?:|ключевые слова:)\s*((?:[^.\n]|\.(?=\S))+)/gi;
// An apostrophe inside a word opens no quotation.
const QUOTED = /"([^"\n]{2,60})"|“([^”\n]{2,60})”|«([^»\n]{2,60})»|(?<![\p{L}\p{N}])'([^'\n]{2,60})'(?![\p{L}\p{N}])/gu;
const MOST_WORDS = 6;

/** The part of a skill's description that says when to use it, without what says when not to. */
export const whenToUse = (description: string): string =>
  description
    .split(/(?<=[.!?])\s+|\n/)
    .filter((sentence) => !EXCLUSION.test(sentence))
    .join('\n');

/** The phrases that a description quotes, or lists after a word such as "Triggers:". */
export function triggersIn(description: string): string[] {
  const quoted = [...description.matchAll(QUOTED)].map((found) => found.slice(1).find(Boolean)!);
  const listed = [...description.matchAll(LIST)].flatMap(([, list]) =>
    list!.replace(QUOTED, ',').split(/[,;|]| or | или /),
  );
  return [...quoted, ...listed]
    .map((phrase) => phrase.trim())
    .filter((phrase) => /[\p{L}\p{N}]/u.test(phrase) && !/^(?:and|or|etc|и|или|.*\b(?:like|such as))$/i.test(phrase))
    .filter((phrase) => phrase.split(/\s+/).length <= MOST_WORDS);
}
