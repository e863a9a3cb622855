// The commits and pull requests that calls made. Output that only mentions one does not count.
import {type Commit} from '../../formats/action.js';
import {type Row, type ToolCall} from '../../session/model.js';

/** `sha` is absent for a quiet commit whose hash was never printed. */
export type MadeCommit = Partial<Commit>;

const COMMAND_START = String.raw`(?:^|[\n;&|({]|\b(?:then|do|rtk)\s)[ \t]*(?:\w+=(?:"[^"\n]*"|'[^'\n]*'|[^\s"';&|({]*) +){0,8}`;
const GIT = String.raw`git(?:\.exe)?(?: +(?:-[cC] +(?:"[^"\n]*"|'[^'\n]*'|[^\s"';&|({])+|--[\w=-]+)){0,8} +`;
const COMMITS = new RegExp(`${COMMAND_START}${GIT}(?:commit|cherry-pick|revert|rebase|merge)(?![\\w-])`);
const QUIET_COMMIT = new RegExp(`${COMMAND_START}${GIT}commit(?=[^\\n;&|]{0,500} (?:--quiet|-[a-z]*q[a-z]*)\\b)`, 'g');
const MESSAGE =
  /^[^\n;&|]*? (?:-[a-z]*m|--message)[ =]?(?:"\$\(cat <<-?\s*['"]?\w+['"]?\s*(.*)|"([^"\n]*)|'([^'\n]*)|(\S+))/;
const HEREDOC_MESSAGE = /^[^\n;&|]*? (?:-[a-z]*F|--file)[ =]?- .*\n\s*(.*)/;
const ANNOUNCED = /^\[(\S+|detached HEAD)(?: \([^()\n]*\))? ([\da-f]{7,40})\] (.*)/gm;
const OPENS_REQUEST = new RegExp(`${COMMAND_START}(?:gh pr|glab mr) create\\b`);
const REQUEST_URL = /https?:\/\/[^\s"'<>]{1,300}\/(?:pull|merge_requests)\/\d+/g;

const commandOf = ({action}: ToolCall): string => (action.kind === 'shell' ? action.command : '');

/** A quiet commit prints nothing. Its subject is in the command, and its hash in a `git log` that often follows. */
function quietCommits(command: string, output: string, hasFailed: boolean): MadeCommit[] {
  return [...command.matchAll(QUIET_COMMIT)].flatMap(({index, 0: start}): MadeCommit[] => {
    const rest = command.slice(index + start.length, index + start.length + 2000);
    const subject = (MESSAGE.exec(rest) ?? HEREDOC_MESSAGE.exec(rest))?.slice(1).find(Boolean)?.trim();
    const logged = subject ? output.split('\n').find((line) => line.trimEnd().endsWith(` ${subject}`)) : undefined;
    const sha = /^[\da-f]{7,40}\b/.exec(logged ?? '')?.[0];
    return sha || (!hasFailed && !output.includes('nothing to commit')) ? [{sha, subject}] : [];
  });
}

/** A command can fail after its commit, as when the push is refused, so what git printed decides. */
export function commitsOf(call: ToolCall): MadeCommit[] {
  const {result} = call;
  const command = commandOf(call);
  if (!result || result.refusal || !(result.commits || (command.includes('git') && COMMITS.test(command)))) return [];
  const announced = [...result.text.matchAll(ANNOUNCED)].map(([, branch, sha, subject]) => ({
    sha,
    subject: subject!.trim(),
    branch,
  }));
  const found = [...announced, ...(result.isReceipt ? [] : quietCommits(command, result.text, result.isError))];
  const isKnown = ({sha}: Commit): boolean =>
    found.some((it) => it.sha && (sha.startsWith(it.sha) || it.sha.startsWith(sha)));
  const unlisted = result.commits?.filter((commit) => !isKnown(commit)) ?? [];
  // The client knows the hash of a quiet commit that its output does not show.
  return [...found.map((commit) => (commit.sha ? commit : {...commit, ...unlisted.shift()})), ...unlisted];
}

/** The address of a pull request that this call opened, or that the client tied to the session in this row. */
export function pullRequestOf(row: Row): string | undefined {
  if (row.kind === 'notice') return row.pullRequest;
  const result = row.kind === 'tool' ? row.call.result : undefined;
  if (row.kind !== 'tool' || !result || result.isError) return result?.pullRequest;
  const {action} = row.call;
  const command = commandOf(row.call);
  const opensOne =
    action.kind === 'mcp'
      ? /create_(?:pull|merge)_request$/.test(action.tool)
      : command.includes('r create') && OPENS_REQUEST.test(command);
  return result.pullRequest ?? (opensOne ? result.text.match(REQUEST_URL)?.at(-1) : undefined);
}
