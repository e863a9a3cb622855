import {commandOf} from '../../formats/action.js';
import {rowsOfKind, type Row, type Thread} from '../../session/model.js';

/** A call that the user was asked about. `waitMs` is absent where the log does not say when the call began. */
export type Prompted = {readonly row: Row<'tool'>; readonly command?: string; readonly waitMs?: number};

const HAS_SUBCOMMANDS = 'git|gh|npm|npx|pnpm|yarn|bun|cargo|go|make|just|mix|dotnet|uv|docker|kubectl';
const STEM = new RegExp(String.raw`^(?:cd \S+ && )?((?:${HAS_SUBCOMMANDS})(?: run)? [a-z][\w:-]*|[\w./-]+)(?!\S)`);

/** A command without its arguments, such as `git status` or `npm run lint`. Arguments vary, and may be secret. */
const commandStem = (command: string | undefined): string | undefined =>
  command && (STEM.exec(command.trim())?.[1] ?? '…');

const hookTime = ({children}: Row): number =>
  Math.max(0, ...rowsOfKind(children, 'hook').map(({run}) => (run.event === 'PreToolUse' ? (run.durationMs ?? 0) : 0)));

export function promptedCalls({rows}: Thread): Prompted[] {
  const prompted: Prompted[] = [];
  const logsStarts = rows.some((row) => row.kind === 'tool' && (row.requestedAt ?? row.call.startedAt) !== undefined);
  let freeAt = 0;
  for (const row of rows) {
    if (row.kind !== 'tool') continue;
    const {action, result, startedAt} = row.call;
    // Older releases log no approval, and the same rejection for a refusal as for Escape during a running call.
    const isRefused = result?.isRejected && logsStarts && startedAt === undefined;
    if (action.kind !== 'question' && action.kind !== 'plan' && result && (result.isApproved || isRefused)) {
      const answeredAt = result.isRejected ? result.at : startedAt;
      const askedAt = Math.max(freeAt, row.at ?? Infinity) + hookTime(row);
      prompted.push({
        row,
        command: commandStem(commandOf(action)),
        waitMs: answeredAt && Math.max(0, answeredAt - askedAt),
      });
    }
    freeAt = Math.max(freeAt, result?.at ?? 0);
  }
  return prompted;
}
