// Secrets known by their own shape or by the command that takes them, where secretlint's preset lets them through. That
// preset is tuned to raise no false alarm on source code, so it wants keys of exact lengths; logs hold cut ones.
// Every pattern starts at a literal and is bounded or cannot fail, so time is linear. An open `{n,}` can overflow the stack.
import {isLiteral, looksRandom} from './values.js';

export type SecretPattern = {
  /** The group `secret` is masked, or the whole match when there is none. */
  readonly pattern: RegExp;
  readonly isSecret?: (secret: string) => boolean;
};

const KEY_PREFIXES = String.raw`sk-(?:ant|proj|svcacct|admin|or)-|gh[pousr]_|github_pat_|glpat-|[sr]k_(?:live|test)_|whsec_|xox[a-z]-|AIza|GOCSPX-|ya29\.|pypi-AgE|dckr_pat_|hvs\.|AGE-SECRET-KEY-`;
const KEY_LINE = String.raw`PRIVATE KEY(?: BLOCK)?-----`;
/** One shell word. Inside quotes it runs to the closing one. */
const ARGUMENT = String.raw`["']?(?<secret>(?<=')[^'\n]{1,512}(?=')|(?<=")[^"\n\\]{1,512}(?=")|[^\s"'\x60\\]{1,512})`;

/** Programs that take a password after a flag whose name does not say so, with that flag. */
const PASSWORD_FLAGS: ReadonlyArray<readonly [program: string, flag: string]> = [
  [String.raw`(?:mysql|mariadb)[\w-]{0,12}|7za?|(?:un)?rar`, '-p'],
  [String.raw`sshpass|(?:docker|podman|az|oc|cf|registry) login|mongo[a-z]{0,8}`, '-p ?'],
  ['redis-cli|valkey-cli', '-a '],
  [String.raw`sqlcmd|bcp|(?:un)?zip|mosquitto_\w{3}|ipmitool`, '-P ?'],
  [String.raw`ldap[a-z]{3,7}`, '-w ?'],
  ['openssl', String.raw`(?:-pass(?:in|out|word)? pass:|-k )`],
  ['smbclient', String.raw`(?:-U|--user)[ =]?[^\s%]{1,99}%`],
  ['curl|https?|xh', String.raw`(?:-[a-zA-Z]{0,4}[uU]|--(?:proxy-)?user|-a|--auth)[ =]?["']?[^\s:]{0,99}:(?!//)`],
  ['htpasswd', String.raw`-\w{0,4}b\w{0,4} (?:\S{1,99} ){1,2}(?=\S+(?:\s*$|\s*[\n|;&>]))`],
];

const literal = (source: string, flags = ''): SecretPattern => ({
  pattern: new RegExp(source, `dg${flags}`),
  isSecret: isLiteral,
});

export const SECRET_PATTERNS: readonly SecretPattern[] = [
  {pattern: /(?:AKIA|ASIA)[A-Z\d]{16}(?![A-Za-z\d])/dg},
  {pattern: new RegExp(String.raw`(?<![A-Za-z\d])(?:${KEY_PREFIXES})[\w-]{12,99999}`, 'dg')},
  {pattern: /\b(?:sk-[\w-]{20,99999}|(?:hf|npm|gsk)_[A-Za-z\d]{20,99999})/dg, isSecret: looksRandom},
  {pattern: /(?<![\w-])eyJ[\w-]{8,99999}\.[\w-]{8,99999}(?:\.[\w-]*)?/dg},
  {
    pattern: new RegExp(
      String.raw`-----BEGIN [A-Z\d ]{0,20}${KEY_LINE}(?:(?:(?!-----)[^]){40,20000}-----END [A-Z\d ]{0,20}${KEY_LINE}` +
        // A key that was cut short, perhaps with line numbers.
        String.raw`|(?:[\s\d→]{0,20}[A-Za-z\d+/=]{16,4096}){1,400})`,
      'dg',
    ),
  },

  // HTTP headers and URLs.
  {pattern: /\bBearer[ \t]{1,9}(?<secret>[\w.~+/=-]{12,99999})/dgi, isSecret: looksRandom},
  literal(
    String.raw`authorization["']?\]?[ \t]?[:=,][ \t]?["']?[a-z]{3,9} (?<secret>[\w.~+/=:-]{6,99999})(?! [a-z])`,
    'i',
  ),
  literal(
    String.raw`authorization["']?[ \t]?[:=][ \t]?["']?(?:Bearer|Basic|Token) (?<secret>[\w.~+/=-]{6,99999})`,
    'i',
  ),
  literal(
    String.raw`(?:cookie["']?\]?[ \t]?[:=,][ \t]?|--cookie[ =]|\bcurl [^\n]{0,200}?(?<= )-b )["']?[\w.$-]{1,99}=(?<secret>[^\s"'\\]{1,4096}(?:(?<=;) [\w.$-]{1,99}=[^\s"'\\]{0,4096}){0,99})`,
    'i',
  ),
  // A password may hold a slash, but a port followed by a path with `@` in it is no password.
  literal(String.raw`://[^\s:/"'<>]{0,256}:(?!\d{1,5}/)(?<secret>[^\s/"'<>]{1,512}|[^\s@"'<>]{1,512})@(?=[\w[$])`),
  {pattern: /:\/\/(?<secret>[\w-]{20,512})@/dg, isSecret: looksRandom},
  {
    pattern: /[?&](?:key|sig|signature|code|X-Amz-Signature|session_?id)=(?<secret>[\w%.+/=-]{10,4096})/dgi,
    isSecret: looksRandom,
  },
  {
    pattern:
      /(?:discord(?:app)?\.com\/api\/webhooks\/\d{1,30}\/|hooks\.slack\.com\/\w{1,12}\/|api\.telegram\.org\/bot)(?<secret>[\w:/-]{12,200})/dg,
  },

  // Commands and statements.
  ...PASSWORD_FLAGS.map(([program, flag]) =>
    literal(String.raw`\b(?:${program})(?:\.exe)? (?:[^\n|;&]|(?<=\\)\n){0,300}?(?<= )${flag}(?!-)${ARGUMENT}`),
  ),
  literal(
    String.raw`\b(?:echo|printf) (?:-n )?${ARGUMENT}["']? ?\| ?(?:sudo -\w?S|chpasswd|[^\n|]{0,200}--password-stdin)`,
  ),
  literal(
    String.raw`\b(?:IDENTIFIED (?:WITH \w{1,40} )?BY|(?:WITH|LOGIN|ENCRYPTED|USER \S{1,64}) PASSWORD) '(?<secret>[^'\n]{1,512})'`,
    'i',
  ),
  literal(String.raw`\bConvertTo-SecureString (?:-String )?(?!-)${ARGUMENT}`, 'i'),
  literal(String.raw`\b(?:requirepass|masterauth) (?!-)${ARGUMENT}`),
  {
    pattern: new RegExp(String.raw`\b(?:password|passphrase|token|secret|api key) is:? ${ARGUMENT}`, 'dgi'),
    isSecret: looksRandom,
  },
];
