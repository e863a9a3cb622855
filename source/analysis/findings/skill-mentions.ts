const NAME = String.raw`[a-z\d][\w:-]{0,78}[a-z\d]`;
const QUOTE = '[`\'"«»*]{1,2}';
/** Without quotes, only a hyphen or a slash tells a name from a word. */
const MARKED = String.raw`(?:${QUOTE}/?(${NAME})${QUOTE}|/(${NAME})|(?=\w{1,40}[-:]\w)(${NAME}))`;
const SKILL = '(?:skill|навык|скилл?)';
const ANY_MENTION = new RegExp(SKILL, 'i');
const VERB =
  '(?:use|run|invoke|load|activate|call|apply|requires?|try|recommend(?:ed)?|(?:использ|вызов|активир|загруз|примен|запус)[а-я]{1,6})';

const MENTIONS = [
  String.raw`\bSkill\(\{? ?(?:"?(?:skill|name)"? ?[=:] ?)?['"]?(${NAME})['"]? ?[,)}]`,
  String.raw`${VERB} (?:the )?${MARKED} ${SKILL}\b`,
  String.raw`${VERB} (?:the )?${SKILL}:? ${MARKED}`,
  String.raw`\b${SKILL}(?: required| needed)?(?::|=) ?${QUOTE}(${NAME})${QUOTE}`,
  String.raw`\b${SKILL} (?:required|needed): ${MARKED}`,
].map((source) => new RegExp(source, 'gi'));

const LIST =
  /(?:recommended|required|suggested|relevant|рекомендуем[а-я]{2}) (?:skills?|навыки?|скилл?ы?): *(.{1,500})/gi;
const LISTED = new RegExp(String.raw`^(?:${QUOTE})?/?(${NAME})(?:${QUOTE})?(?:$|\.| [(—–-])`);
const PLACEHOLDER = /^(?:(?:skill|my|your|some|the)[-_]?(?:name|skill)?|name|none|skill-\w|xx+)$/i;

/** The skills that a hook's text demands or recommends by name. */
export function mentionedSkills(text: string): string[] {
  if (!ANY_MENTION.test(text)) return [];
  const named = MENTIONS.flatMap((pattern) =>
    [...text.matchAll(pattern)].map((found) => found.slice(1).find(Boolean)!),
  );
  const listed = [...text.matchAll(LIST)].flatMap((found) =>
    found[1]!.split(/[,;]/).flatMap((item) => LISTED.exec(item.trim())?.[1] ?? []),
  );
  return [...new Set([...named, ...listed])].filter((name) => !PLACEHOLDER.test(name));
}
