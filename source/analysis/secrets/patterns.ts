// What secretlint's preset lets through. It is tuned to raise no false alarm on source code, so it wants keys of
// exact lengths and knows no assignments; logs hold cut keys, shell commands and `.env` files.
// Every pattern starts at a literal and is bounded or cannot fail, so time is linear. An open `{n,}` can overflow the stack.

export type SecretPattern = {
  /** The group `secret` is masked, or the whole match when there is none. */
  readonly pattern: RegExp;
  readonly isSecret?: (secret: string, groups: Readonly<Record<string, string | undefined>>) => boolean;
};

const NAME = String.raw`pass(?:word|wd|phrase)|[_.-](?:pass|pwd)|secret|token|(?:api|access|account|secret|private|signing|encryption|master|role)[_-]?key`;
const ASSIGNED = String.raw`(?<name>${NAME})\\?["']?(?<sign>[ \t]{0,20}(?:=>|:=|[:=])[ \t]{0,20})`;
const SECRET_FIELD = new RegExp(`(?:${NAME}|^authorization|^cookie)$`, 'i');
const PLACEHOLDER = /^(?:\$[{(]|\$[A-Za-z_]+$|\$[A-Z_]{2}|%\w+%$|\{|<|\[masked\]|(?:\*+|x+|\.+|…)$)/;
const CODE =
  /^(?:[A-Za-z_$][\w$]*[([<]|[A-Za-z_$]+(?:\??\.[A-Za-z_$]+)+(?:[([!]|$)|(?:true|false|null|none|undefined|string)$)/i;
const KEY_PREFIXES = String.raw`sk-(?:ant|proj|svcacct|admin|or)-|gh[pousr]_|github_pat_|glpat-|[sr]k_(?:live|test)_|whsec_|xox[a-z]-|AIza|GOCSPX-|ya29\.|pypi-AgE|dckr_pat_`;
const KEY_LINE = String.raw`PRIVATE KEY(?: BLOCK)?-----`;

const isLiteral = (value: string): boolean => !PLACEHOLDER.test(value);
const looksRandom = (value: string): boolean => /\d/.test(value) && /[a-z]/i.test(value);

/** Without quotes, a value may be a variable, a type or the next word of a sentence. */
const isBareSecret: SecretPattern['isSecret'] = (value, {name = '', sign}) => {
  if (!isLiteral(value) || CODE.test(value)) return false;
  if (sign === '=' && name === name.toUpperCase()) return true;
  return /pass[wp]/i.test(name) ? value.length >= 6 && value.toLowerCase() !== name.toLowerCase() : looksRandom(value);
};

/** A JSON field whose name says that its whole value is a secret. */
export const isSecretField = (name: string, value: string): boolean =>
  value !== '' && SECRET_FIELD.test(name) && isLiteral(value);

export const SECRET_PATTERNS: readonly SecretPattern[] = [
  {pattern: /(?:AKIA|ASIA)[A-Z\d]{16}(?![A-Za-z\d])/dg},
  // The escaped newline of JSON inside a string ends in a letter, and is still a boundary.
  {pattern: new RegExp(String.raw`(?<=^|[^A-Za-z\d]|\\[nt])(?:${KEY_PREFIXES})[\w-]{12,99999}`, 'dg')},
  {pattern: /\b(?:sk-[\w-]{20,99999}|(?:hf|npm|gsk)_[A-Za-z\d]{20,99999})/dg, isSecret: looksRandom},
  {pattern: /(?<![\w-])eyJ[\w-]{8,99999}\.[\w-]{8,99999}(?:\.[\w-]*)?/dg},
  {pattern: /\bBearer[ \t]{1,9}(?<secret>[\w.~+/=-]{12,99999})/dgi, isSecret: looksRandom},
  {
    pattern: /authorization\\?["']?[ \t]?[:=][ \t]?\\?["']?(?:Bearer|Basic|Token) (?<secret>[\w.~+/=-]{6,99999})/dgi,
  },
  {pattern: /:\/\/[^\s:/"'<>]{0,256}:(?<secret>[^\s/"'<>]{1,512})@/dg, isSecret: isLiteral},
  {pattern: /\bcurl [^\n]{0,200}?(?<= )(?:-u|--user)[ =]["']?[^\s:]{1,99}:(?<secret>[^\s"']+)/dg, isSecret: isLiteral},
  {
    pattern: new RegExp(
      String.raw`-----BEGIN [A-Z\d ]{0,20}${KEY_LINE}(?:(?:(?!-----)[^]){40,20000}-----END [A-Z\d ]{0,20}${KEY_LINE}` +
        // A key that was cut short, perhaps with line numbers.
        String.raw`|(?:(?:\\[nr]|[\s\d→]){0,20}[A-Za-z\d+/=]{16,4096}){1,400})`,
      'dg',
    ),
  },
  {
    pattern: new RegExp(String.raw`${ASSIGNED}(?<quote>\\?["'])(?<secret>(?:\\.|[^\n\\]){1,4096}?)\k<quote>`, 'dgi'),
    isSecret: (value) => isLiteral(value) && !/^["'\s]/.test(value),
  },
  {
    pattern: new RegExp(String.raw`${ASSIGNED}\\?["']?(?<secret>[^\s"'\`\\=:,;&)][^\s"'\`\\]*)`, 'dgi'),
    isSecret: (value, groups) => isBareSecret(value.replace(/[,;)}]{1,9}$/, ''), groups),
  },
  {
    pattern: new RegExp(String.raw`--[a-z-]{0,20}?(?<name>${NAME}) ["']?(?<secret>[^\s"'\`-][^\s"'\`]*)`, 'dg'),
    isSecret: (value) => isLiteral(value) && looksRandom(value),
  },
];
