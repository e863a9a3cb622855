import {threadContextJson} from '../../analysis/context/context-json.js';
import {threadContext, type Part, type ThreadContext} from '../../analysis/context/thread-context.js';
import {threadNotes} from '../../analysis/context/wording.js';
import {findSubagent} from '../../analysis/session-json.js';
import {dotted, formatCount, formatShare, formatUsd, plural} from '../../base/text/format.js';
import {dayAndMinute} from '../../base/time.js';
import {PART_KINDS} from '../../formats/sent.js';
import {type Session} from '../../session/model.js';
import {type Command} from '../command.js';
import {figure, table, type Column} from '../table.js';

const SHOWN_PARTS = 25;

function* lines(context: ThreadContext, whole: Session | undefined, limit: number, width: number): Generator<string> {
  const {tokens, parts, requests, rebuilds, spend} = context;
  const columns: ReadonlyArray<Column<Part>> = [
    {title: 'KIND', cell: ({kind}) => kind},
    {title: 'PART', cell: ({name}) => name, shrinks: true},
    figure('TOKENS', (part) => formatCount(part.tokens)),
    figure('SHARE', (part) => formatShare(part.tokens, tokens)),
    figure('COST', ({costUsd}) => (spend.costUsd === null ? '' : formatUsd(costUsd))),
  ];
  const kinds = requests.at(-1)!.byKind.map((size, index) => size > 0 && `${PART_KINDS[index]} ${formatCount(size)}`);
  yield `${formatCount(tokens)} tokens at the last of ${plural(requests.length, 'request')}`;
  yield dotted(...kinds);
  yield '';
  yield* table(parts.slice(0, limit), columns, Math.min(width, 140));
  if (parts.length > limit) yield `and ${plural(parts.length - limit, 'smaller part')}; --all lists them`;
  yield* ['', ...threadNotes(context, whole)];
  if (rebuilds.length > 0) yield* ['', 'Cache rebuilds'];
  for (const {usage, tokens: size, costUsd, detail} of rebuilds) {
    yield `${dayAndMinute(usage.at)} ${formatUsd(costUsd).padStart(7)} for ${formatCount(size)} tokens: ${detail}`;
  }
}

export const run: Command = async ({history, operand, flags: {agent, all}}) => {
  const session = await (await history()).session(operand);
  const context = threadContext(session, agent === undefined ? session.main : findSubagent(session, agent));
  return {
    json: () => threadContextJson(context, session),
    text: (width) =>
      context.requests.length > 0
        ? lines(context, agent === undefined ? session : undefined, all ? Infinity : SHOWN_PARTS, width)
        : ['No request of this thread has token counts.'],
  };
};
