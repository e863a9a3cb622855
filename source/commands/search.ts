import {shortId} from '../base/text/format.js';
import {truncate} from '../base/text/terminal-text.js';
import {dayAndMinute, isoTime} from '../base/time.js';
import {type Hit} from '../store/explorer.js';
import {type Command} from './command.js';

const hitJson = (hit: Hit): object => ({
  sessionId: hit.sessionId,
  title: hit.title,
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
  yield truncate(
    `${shortId(hit.sessionId)}${agent}  ${dayAndMinute(hit.at)}  ${hit.label ?? hit.kind}${corrected}  ${hit.title}`,
    width,
  );
  yield truncate(`    ${marked}`, width);
}

export const run: Command = async ({history, operand, selection, flags, isShared}) => {
  const limit = flags.limit === undefined ? undefined : Number(flags.limit);
  const hits = await (await history()).search(operand, {...selection, limit, masksSecrets: isShared});
  return {
    json: () => hits.map(hitJson),
    text: (width) => (hits.length > 0 ? hits.flatMap((hit) => [...hitLines(hit, width)]) : ['No hits.']),
  };
};
