/** A `password` is chosen by a person and may be any word. A `key` is made by a machine and looks it. */
export type SecretKind = 'password' | 'key';

/** Every name that `kindOfName` accepts has one of these in it. */
export const NAME_HINT = /pass|pw|secret|token|key|cred|auth|salt|pepper|cookie|sess|sig|_pat\b|парол/gi;

const PASSWORD =
  /(?:pass(?:word|wd|phrase|code)s?|^(?:pass|pwd|pw|пароль)|(?:ssh|db|store|key|require)pass|^mysqlpwd)\d*$/;
const KEY =
  /(?:secret|token|(?:api|access|secret|private|app|auth)key|^(?:credentials?|creds|auth|authorization|salt|pepper|pat|sessid|phpsessid|jsessionid))\d*$/;
const KEY_QUALIFIER =
  /^(?:api|access|account|secret|private|priv|signing|encryption|encrypt|master|role|app|auth|client|license|licence|subscription|service|admin|deploy|shared|session|hmac|jwt|aes|ssh|consumer|write|webhook|functions)$/;
/** In capitals any other word qualifies a key, as in `STRIPE_KEY`. */
const HARMLESS_KEY = /^(?:public|pub|publishable|primary|foreign|cache|sort|partition|storage|dom|idempotency)$/;
/** A word after the secret one that makes the name about a secret, as `PASSWORD_FILE` and `tokenCount` are. */
const ABOUT =
  /^(?:files?|path|dir|url|uri|endpoint|host|hostname|domain|port|names?|user|username|email|ids?|arn|ref|type|kind|count|len|length|size|limits?|max|min|budget|usage|used|cost|rate|ratio|total|index|expir\w*|exp|ttl|timeout|lifetime|age|at|days|seconds|ms|field|input|label|placeholder|hint|header|prefix|suffix|policy|regex|pattern|format|mode|method|provider|scheme|strategy|state|status|error|errors|message|title|description|enabled|required|env|var|stdin|command|cmd|helper|store|manager|service|config|source|scope|version|strength|reset|class|algorithm|rounds|check|criteria|tests?|button|page|form|route|flow|middleware|guard|context|op)$/;
/** The shell's folders, and a test that passes. */
const HOMONYM = /^(?:PWD|OLDPWD|PASS|Pass)$/;

const wordsOf = (name: string): string[] =>
  name
    .replace(/([a-z\d])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .split(/[^\p{L}\d]+/u);

function kindOfWord(word: string, before: string | undefined, name: string): SecretKind | undefined {
  if (PASSWORD.test(word)) return 'password';
  if (KEY.test(word)) return 'key';
  const isQualified =
    before !== undefined && (KEY_QUALIFIER.test(before) || (name === name.toUpperCase() && !HARMLESS_KEY.test(before)));
  return /^key\d*$/.test(word) && isQualified ? 'key' : undefined;
}

/** What a variable, field, flag or tag of this name holds, if its name says that it is secret. */
export function kindOfName(name: string): SecretKind | undefined {
  if (HOMONYM.test(name)) return undefined;
  const words = wordsOf(name);
  for (let index = words.length - 1; index >= 0; index--) {
    const kind = kindOfWord(words[index]!, words[index - 1], name);
    if (kind) return kind;
    // `PASSWORD_TEST` is still the test system's password.
    if (ABOUT.test(words[index]!) && !name.endsWith('_TEST')) return undefined;
  }
  return undefined;
}
