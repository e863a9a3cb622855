const PLACEHOLDER =
  /^(?:(?:Bearer |Basic )?\$[{(]|\$[A-Za-z_]+$|\$[A-Z_]{2}|\$env:|%\w+%$|%[sd]$|\{|#\{|<[^<>]*(?:>|$)|\[masked\]|\[?redacted\]?$|your[_ -]|(?:\*+|x+|\.+|…|-+)$)/i;
const KEYWORD =
  /^(?:true|false|null|nil|none|undefined|string|str|number|int|bool|boolean|any|unknown|text|yes|no|on|off|required|optional|await|new|async|function|lambda|typeof|not|if|this|self)$/i;
const MEMBER = /^[A-Za-z_$]+(?:(?:\??\.|::|->)[A-Za-z_$]+)+!?$/;
const CALL = /^[!&*]?[A-Za-z_$][\w$]*(?:(?:\??\.|::|->)[\w$]+)*!?[([<](?:["'`\\]|.*[)\]>](?!\w)|.*[([{,]\s*$|\s*$)/;

/** False for a variable, a template's slot or a value that is hidden already. */
export const isLiteral = (value: string): boolean => !PLACEHOLDER.test(value);

export const looksRandom = (value: string): boolean =>
  value.length >= 6 && ((/\d/.test(value) && /[a-z]/i.test(value)) || /^\d{8,}$/.test(value));

/** Whether an unquoted value is an expression or a type. `line` is the value with the rest of its line. */
export const isCode = (value: string, line: string): boolean =>
  KEYWORD.test(value) || MEMBER.test(value) || CALL.test(line) || /^[([{]/.test(value);
