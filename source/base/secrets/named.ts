// Secrets known by the name that they are given: assignments, fields, tags and flags, in any language.
import {kindOfName, NAME_HINT, type SecretKind} from './names.js';
import {isCode, isLiteral, looksRandom} from './values.js';

export type Span = readonly [start: number, end: number];

type Named = {readonly name: string; readonly kind: SecretKind; readonly before: string};

/** What can stand between a name and its value. `before` must match the text that leads up to the name. */
type Link = {
  readonly between: RegExp;
  readonly before?: RegExp;
  /** When a value without quotes counts: always, when it cannot be code or prose, or never. */
  readonly bare: 'always' | 'doubtful' | 'never';
};

const LONGEST_NAME = 100;
const NAME_CHARACTER = /[\p{L}\d_.-]/u;
const link = (source: string): RegExp => new RegExp(source, 'iy');
const QUOTE = String.raw`["'\x60]`;
const GAP = String.raw`[ \t]{0,40}`;
/** To the next line, past a line number or a diff's mark. */
const BREAK = String.raw`(?:[\s,+]|\d{1,6}[→\t]){1,80}`;

const LINKS: readonly Link[] = [
  // `name: X` and then `value: …`, as in Kubernetes, ECS and .NET.
  {
    before: /(?:name|key)["']?\s?[:=]\s?["']?$/i,
    between: link(String.raw`${QUOTE}?${BREAK}${QUOTE}?\w{0,12}value${QUOTE}?${GAP}[:=]${GAP}`),
    bare: 'always',
  },
  // A YAML block, and a typed declaration.
  {between: link(String.raw`:${GAP}[|>][+-]?${BREAK}`), bare: 'always'},
  {between: link(String.raw`(?:\??:${GAP}| )(?:&|&'static )?[\w.<>[\]?]{1,30}${GAP}=${GAP}`), bare: 'never'},
  {between: link(String.raw`${QUOTE}?\]{0,2}${GAP}(?:=>|[:?|]{0,2}=(?!=)|:(?!:)|<-)${GAP}`), bare: 'doubtful'},
  // The second argument of `setenv`, `define`, `getenv` or `put`, a default, and a flag in a list of arguments.
  {before: /\(\s?["']$/, between: link(String.raw`${QUOTE},${GAP}`), bare: 'never'},
  {before: /["']--?$/, between: link(String.raw`${QUOTE},\s{0,40}`), bare: 'never'},
  {between: link(String.raw`(?:${QUOTE}[\])])? (?:\|\||\?\?|or) `), bare: 'never'},
  {between: link(String.raw`(?<=(?:set|with|\.)\w{0,30})\(`), bare: 'never'},
  {before: /(?:^|\s)--?$/, between: link(String.raw` {1,9}(?!-)`), bare: 'doubtful'},
  {
    before: /(?:\b(?:ENV|ARG|setenv|setx|SetEnv|set(?: -\w+)*|login \S+)|#define) +$/,
    between: link(String.raw` {1,40}(?:(?:--body|-b) )?(?![-=])`),
    bare: 'doubtful',
  },
];

const QUOTED = new RegExp(
  String.raw`(?:[brufL@]|String::from\(|SecretStr\()?(?<quote>"""|'''|${QUOTE})(?<value>(?:\\.|[^\n\\]){0,4096}?)(?:\k<quote>|(?=\n)|$)`,
  'dy',
);
const BARE = /(?:[^\s"'`\\]|\\(?![nrt"'])|["'`](?=\w)){1,4096}/y;
const ELEMENT =
  /["']?(?:<\/key>\s{0,40}<string| [^<>\n]{0,200})?>\s{0,40}(?:<value>)?(?:<!\[CDATA\[(?<data>.{1,4096}?)\]\]>|(?<value>[^<>\n]{1,4096}?))\s{0,40}<\//dy;

function matchAt(pattern: RegExp, text: string, index: number): RegExpExecArray | null {
  pattern.lastIndex = index;
  return pattern.exec(text);
}

const isShouted = (name: string): boolean => name === name.toUpperCase();

function quotedSpan({kind, name}: Named, found: RegExpExecArray): Span | undefined {
  const value = found.groups!['value']!;
  if (value === '' || !isLiteral(value) || /^[\s,;)+]/.test(value)) return undefined;
  // A sentence under the name `token` or `auth` describes it.
  const isProse = kind === 'key' && / .* /.test(value) && !isShouted(name) && !/secret/i.test(name);
  return isProse ? undefined : found.indices!.groups!['value'];
}

function isBareSecret({name, kind, before}: Named, between: string, value: string, line: string): boolean {
  if (isCode(value, line)) return false;
  if (between === '=' && isShouted(name)) return kind === 'password' || !/^\d{1,7}$/.test(value);
  if (looksRandom(value)) return true;
  // A word that names a secret itself is a variable, as in `password: newPassword`.
  if (kindOfName(value)) return false;
  const isFlag = /--?$/.test(before);
  const isAlone = /^\S+(?:\s+#.*|\s*)$/.test(line) && !/[,;]\s*$/.test(line);
  if (kind === 'key') return value.length >= 20 && /^[\w+/=-]+$/.test(value) && (isAlone || isFlag);
  return value.length >= 4 && (isAlone || isFlag || between === '=');
}

function bareSpan(text: string, start: number, named: Named, {bare}: Link, between: string): Span | undefined {
  let word = bare === 'never' ? undefined : matchAt(BARE, text, start)?.[0];
  if (word === undefined) return undefined;
  // In a query or a connection string the next field follows.
  if (/[?&;]$/.test(named.before)) word = word.replace(/[&;]\w[\w ]{0,40}=.*/, '');
  const value = isShouted(named.name) && between === '=' ? word : word.replace(/[,;)}]{1,9}$/, '');
  const line = text.slice(start, start + 300).split(/\n|\\n/, 1)[0]!;
  const isSecret = value && isLiteral(value) && (bare === 'always' || isBareSecret(named, between, value, line));
  return isSecret ? [start, start + value.length] : undefined;
}

function valueAfter(text: string, end: number, named: Named): Span | undefined {
  const element = /(?:<(?:\w+:)?|<key>|(?:name|key)=["'])$/.test(named.before) && matchAt(ELEMENT, text, end);
  if (element) {
    const span = element.indices!.groups!['data'] ?? element.indices!.groups!['value']!;
    if (isLiteral(text.slice(...span)) && text.slice(...span).trim()) return span;
  }
  for (const candidate of LINKS) {
    const between =
      candidate.before?.test(named.before) === false ? undefined : matchAt(candidate.between, text, end)?.[0];
    if (between === undefined) continue;
    const start = end + between.length;
    const quoted = matchAt(QUOTED, text, start);
    const span = quoted ? quotedSpan(named, quoted) : bareSpan(text, start, named, candidate, between);
    if (span) return span;
  }
  return undefined;
}

/** The whole name round a hint, without a flag's dashes. */
function nameAround(text: string, index: number): Span {
  let [start, end] = [index, index];
  while (start > Math.max(0, index - LONGEST_NAME) && NAME_CHARACTER.test(text[start - 1]!)) start--;
  while (end < Math.min(text.length, index + LONGEST_NAME) && NAME_CHARACTER.test(text[end]!)) end++;
  while (/[.-]/.test(text[start]!)) start++;
  return [start, end];
}

export function* namedSecrets(text: string): Generator<Span> {
  let done = 0;
  for (const {index} of text.matchAll(NAME_HINT)) {
    if (index < done) continue;
    const [start, end] = nameAround(text, index);
    const name = text.slice(start, end);
    // Of `process.env.API_KEY` and `auth.provider`, only the last part says what is held.
    const last = name.slice(name.lastIndexOf('.') + 1);
    const kind = kindOfName(/^key$/i.test(last) ? name : last);
    const before = text.slice(Math.max(0, start - 40), start);
    const isVerb = name === 'pass' && /[a-z] $/.test(before) && text[end] === ':';
    const span = kind && !isVerb && valueAfter(text, end, {name: last, kind, before});
    done = span ? span[1] : end;
    if (span) yield span;
  }
}
