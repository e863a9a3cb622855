import {parse} from 'shell-quote';

/** The command's simple commands, each as words. Nothing is expanded or run. */
export function shellCommands(command: string): string[][] {
  const spelled = command
    .replace(/\$env:(\w+)|%([A-Za-z_]\w+)%|\$\{(\w+):?-[^{}]*\}/gi, (_all, a, b, c) => `\${${a ?? b ?? c}}`)
    .replace(/\$\((?:git rev-parse --show-toplevel)[^()]*\)/g, '${CLAUDE_PROJECT_DIR}')
    // A backslash before a name is a Windows separator; before a space or a quote it is an escape.
    .replace(/\\+(?=[\p{L}\p{N}._-])/gu, '/')
    .replace(/(?<=\s)\d(?=[<>])/g, '')
    .replaceAll('\n', ' ; ');
  let tokens: ReturnType<typeof parse>;
  try {
    tokens = parse(spelled, (name) => `\${${name}}`);
  } catch {
    tokens = spelled.split(/\s+/);
  }
  const commands: string[][] = [[]];
  let isRedirected = false;
  for (const token of tokens) {
    const word = typeof token === 'string' ? token : 'pattern' in token ? token.pattern : undefined;
    const redirects = typeof token === 'object' && 'op' in token && /^[<>]/.test(token.op);
    if (word === undefined && !redirects) commands.push([]);
    else if (word !== undefined && !isRedirected) commands.at(-1)!.push(word);
    isRedirected = redirects;
  }
  return commands.filter((words) => words.length > 0);
}
