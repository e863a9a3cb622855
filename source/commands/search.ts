import {InputError} from '../base/input-error.js';
import {shortId} from '../base/text/format.js';
import {truncate} from '../base/text/terminal-text.js';
import {isoTime} from '../base/time.js';
import {type Hit} from '../store/explorer.js';
import {type Command} from './command.js';

const hitJson = (hit: Hit): object => ({
  sessionId: hit.sessionId,
  agentId: hit.agentId ?? null,
  kind: hit.kind,
  snippet: hit.snippet,
  source: {file: hit.source.file, line: hit.source.line},
  project: hit.project ?? null,
  label: hit.label ?? null,
  at: isoTime(hit.at),
  marks: hit.marks,
  corrections: Object.fromEntries(hit.corrections),
});

function* hitLines(hit: Hit, width: number): Generator<string> {
  const agent = hit.agentId ? ` › ${hit.agentId}` : '';
  const corrected = hit.corrections.map(([typed, found]) => `  (${found} for ${typed})`).join('');
  const marked = hit.marks.reduceRight(
    (text, [start, end]) => `${text.slice(0, start)}«${text.slice(start, end)}»${text.slice(end)}`,
    hit.snippet,
  );
  yield truncate(`${shortId(hit.sessionId)}${agent}  ${hit.label ?? hit.kind}${corrected}  ${hit.title}`, width);
  yield truncate(`    ${marked}`, width);
}

export const run: Command = async ({history, operand, selection, flags}) => {
  if (!/^[1-9]\d*$/.test(flags.limit ?? '1'))
    throw new InputError(`--limit takes a number above 0, not "${flags.limit}"`);
  const limit = flags.limit === undefined ? undefined : Number(flags.limit);
  const hits = await (await history()).search(operand, {...selection, limit, isUntitled: flags.json});
  return {
    json: () => hits.map(hitJson),
    text: (width) => (hits.length > 0 ? hits.flatMap((hit) => [...hitLines(hit, width)]) : ['No hits.']),
  };
};
