import {fileHistory, type FileEdit} from '../analysis/work/file-history.js';
import {comparedDiffs, recordedDiffs} from '../analysis/reading/edits.js';
import {subagentNamed} from '../analysis/reading/links.js';
import {SecretMasker} from '../analysis/secrets/masker.js';
import {projectPath} from '../base/project-path.js';
import {dotted, shortId} from '../base/text/format.js';
import {safeLine, truncate} from '../base/text/terminal-text.js';
import {dayAndMinute, isoTime} from '../base/time.js';
import {type Command} from './command.js';

const DEFAULT_LIMIT = 50;

type Listed = {
  readonly sessionId: string;
  readonly agentId: string | null;
  readonly agentType: string | null;
  readonly at?: number;
  readonly path: string;
  readonly operation: string;
  readonly added: number | null;
  readonly removed: number | null;
  readonly prompt: string | null;
  /** Null when the change is too large to compare. */
  readonly diff: string | null;
  readonly source: {readonly file: string; readonly line: number};
};

function listed({session, agentId, row, change, counts, prompt}: FileEdit): Listed {
  const hunks = recordedDiffs(row.call) ?? comparedDiffs(change);
  return {
    sessionId: session.id,
    agentId: agentId ?? null,
    agentType: subagentNamed(session, agentId)?.type ?? null,
    at: row.at,
    path: projectPath(change.path, session.project),
    operation: change.operation,
    added: counts?.added ?? null,
    removed: counts?.removed ?? null,
    prompt: prompt?.text ?? null,
    diff: hunks?.map((lines) => lines.map(({sign, text}) => sign + text).join('\n')).join('\n⋮\n') ?? null,
    source: {file: row.source.file, line: row.source.line},
  };
}

function* editLines(edit: Listed, width: number): Generator<string> {
  const what =
    edit.operation === 'delete'
      ? 'deleted'
      : edit.diff === null
        ? 'too large to compare'
        : `+${edit.added} -${edit.removed}`;
  yield safeLine(
    dotted(
      dayAndMinute(edit.at),
      shortId(edit.sessionId),
      edit.path,
      what,
      edit.agentType ? `by ${edit.agentType}` : false,
    ),
  );
  if (edit.prompt) yield truncate(`you: ${safeLine(edit.prompt)}`, width);
  for (const line of edit.diff ? edit.diff.split('\n') : []) yield `  ${line}`;
  yield '';
}

export const run: Command = async ({history, operand, selection, flags, isShared}) => {
  const limit = Number(flags.limit ?? DEFAULT_LIMIT);
  const {edits, hasMore} = await fileHistory(await history(), operand, selection, limit);
  const all = isShared ? await new SecretMasker().json(edits.map(listed)) : edits.map(listed);
  return {
    json: () => all.map((edit) => ({...edit, at: isoTime(edit.at)})),
    text: (width) =>
      all.length > 0 ? all.flatMap((edit) => [...editLines(edit, width)]) : [`No session edited ${safeLine(operand)}.`],
    warnings: hasMore ? [`these are the latest ${limit} edits; --limit shows more`] : [],
  };
};
