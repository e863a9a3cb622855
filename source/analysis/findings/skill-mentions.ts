import {type Configuration} from '../../formats/configuration.js';
import {threadsOf, type Session} from '../../session/model.js';
import {activationsIn} from '../skills/activations.js';

const NAME = String.raw`[a-z\d][\w:-]{0,78}[a-z\d]`;
const QUOTE = '[`\'"«»*]{1,2}';
/** Without quotes, only a hyphen or a slash tells a name from a word. */
const MARKED = String.raw`(?:${QUOTE}/?(${NAME})${QUOTE}|/(${NAME})|(?=\w{1,40}[-:]\w)(${NAME}))`;
const SKILL = '(?:skill|навык|скилл?)';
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

/**
 * Gives the skills that a hook's text names and that are not installed. That can be known from the transcript's
 * listing, from this machine, or from a call that Claude Code answered with "Unknown skill".
 */
export function missingSkills(session: Session, {localRoot, definitions}: Configuration): (text: string) => string[] {
  const activations = threadsOf(session).flatMap(({rows}) => activationsIn(rows));
  const known = new Set(
    [
      ...BUILT_IN,
      ...session.listedSkills,
      ...definitions.filter(({kind}) => kind !== 'agent').map(({name}) => name),
      ...activations.filter(({isFailed}) => !isFailed).map(({skill}) => skill),
    ].map(bareName),
  );
  const refused = activations
    .filter(({row, isFailed}) => isFailed && row.kind === 'tool' && /^.{0,40}Unknown skill/.test(row.call.result!.text))
    .map(({skill}) => skill);
  const isSetKnown = session.listedSkills.length > 0 || localRoot !== undefined;
  return (text) => {
    const words = new Set(refused.length > 0 ? text.split(/[^\w:-]+/) : []);
    const named = [...(isSetKnown ? mentionedSkills(text) : []), ...refused.filter((skill) => words.has(skill))];
    return [...new Set(named)].filter((skill) => !known.has(bareName(skill)));
  };
}
