import {type Configuration} from '../../logs/configuration.js';
import {type Session} from '../../session/model.js';
import {skillStarts} from '../hooks/skill-starts.js';

const NAME = String.raw`[a-z\d][\w:-]{0,78}[a-z\d]`;
const QUOTE = '[`\'"«»*]{1,2}';
/** Without quotes, only a hyphen or a slash tells a name from a word. */
const MARKED = String.raw`(?:${QUOTE}/?(${NAME})${QUOTE}|/(${NAME})|(?=\w{1,40}[-:]\w)(${NAME}))`;
const SKILL = '(?:skill|навык|скилл?)';
const VERB =
  '(?:use|run|invoke|load|activate|call|apply|requires?|try|recommend(?:ed)?|(?:использ|вызов|активир|загруз|примен|запус)[а-я]{1,6})';

const MENTIONS = [
  String.raw`\bSkill\((?:(?:skill|name) ?[=:] ?)?['"]?(${NAME})['"]?[,)]`,
  String.raw`${VERB} (?:the )?${MARKED} ${SKILL}\b`,
  String.raw`${VERB} (?:the )?${SKILL}:? ${MARKED}`,
].map((source) => new RegExp(source, 'gi'));

const LIST =
  /(?:recommended|required|suggested|relevant|рекомендуем[а-я]{2}) (?:skills?|навыки?|скилл?ы?): *(.{1,500})/gi;
const LISTED = new RegExp(String.raw`^(?:${QUOTE})?/?(${NAME})(?:${QUOTE})?(?:$|\.| [(—–-])`);
const PLACEHOLDER = /^(?:(?:skill|my|your|some|the)[-_]?(?:name|skill)?|name|none|skill-\w|xx+)$/i;

/** The skills that a hook's text demands or recommends by name. */
export function mentionedSkills(text: string): string[] {
  const named = MENTIONS.flatMap((pattern) =>
    [...text.matchAll(pattern)].map((found) => found.slice(1).find(Boolean)!),
  );
  const listed = [...text.matchAll(LIST)].flatMap((found) =>
    found[1]!.split(/[,;]/).flatMap((item) => LISTED.exec(item.trim())?.[1] ?? []),
  );
  return [...new Set([...named, ...listed])].filter((name) => !PLACEHOLDER.test(name));
}

/** Shipped inside Claude Code, and so in no folder. A transcript's own listing adds the rest. */
const BUILT_IN = [
  'batch',
  'claude-api',
  'code-review',
  'debug',
  'init',
  'loop',
  'review',
  'security-review',
  'simplify',
];

const bareName = (name: string): string => name.slice(name.lastIndexOf(':') + 1).toLowerCase();

/** A skill is missing only where the whole set is known: from the transcript's listing, or from this machine. */
export function missingSkillTest(session: Session, {localRoot, definitions}: Configuration): (name: string) => boolean {
  if (session.listedSkills.length === 0 && localRoot === undefined) return () => false;
  const invoked = skillStarts(session).keys();
  const installed = definitions.filter(({kind}) => kind !== 'agent').map(({name}) => name);
  const known = new Set([...BUILT_IN, ...session.listedSkills, ...installed, ...invoked].map(bareName));
  return (name) => !known.has(bareName(name));
}
