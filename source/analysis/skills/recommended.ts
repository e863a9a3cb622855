import {mentionedSkills} from '../findings/skill-mentions.js';

export type Recommended = {
  readonly skill: string;
  /** A bare word, which is a skill's name only if such a skill is known. */
  readonly isUnsure?: boolean;
};

const MOST_CHARACTERS = 20_000;
const SKILL = '(?:skills?|навык[а-я]{0,2}|скилл?[а-я]{0,2})';
const NAME = String.raw`[a-z\d][\w:-]{0,78}[a-z\d]`;
const ADVISES =
  /\b(?:use|run|invoke|load|activate|call|apply|try|consider|recommend|suggest|requir)|использ|вызов|актив|загруз|примен|запус|рекоменд/i;
const WARNS_OFF =
  /\b(?:do not|don['’]t|never|no need to|avoid) (?:use|run|invoke|load|activate|call|using)|(?<![а-я])не (?:использ|вызыва|актив|загруж|запуск)/i;
const HAS_SKILL = new RegExp(SKILL, 'i');
const BESIDE_SKILL = new RegExp(String.raw`(?<=\bthe )${NAME}(?= ${SKILL})|(?<=${SKILL}:? )${NAME}`, 'gi');
const LIST_HEADING = new RegExp(
  String.raw`(?:recommend|suggest|requir|critical|relevant|рекоменд).{0,12} ${SKILL}.{0,40}:\W{0,4}$`,
  'i',
);
const LIST_ITEM = new RegExp(String.raw`^\s{0,8}(?:[-*•→>]+|\d\.)\s[\s\`*/]{0,4}(${NAME})`, 'i');

/** The skills that a hook's text tells the agent to use, in English or Russian. */
export function recommendedIn(text: string): Recommended[] {
  if (!HAS_SKILL.test(text)) return [];
  const sentences = text
    .slice(0, MOST_CHARACTERS)
    .split(/\r?\n|(?<=[a-zа-я][.!;]) /i)
    .filter((sentence) => !WARNS_OFF.test(sentence));
  const sure = new Set(mentionedSkills(sentences.join('\n')));
  const unsure = new Set<string>();
  let isInList = false;
  for (const sentence of sentences) {
    const item: string | undefined = isInList ? LIST_ITEM.exec(sentence)?.[1] : undefined;
    isInList = item !== undefined || LIST_HEADING.test(sentence);
    if (item) unsure.add(item);
    else if (ADVISES.test(sentence)) for (const [name] of sentence.matchAll(BESIDE_SKILL)) unsure.add(name);
  }
  return [...new Set([...sure, ...unsure])].map((skill) => ({skill, isUnsure: !sure.has(skill) || undefined}));
}
