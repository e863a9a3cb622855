import {parseObject} from '../../../base/files/json.js';
import {type Body} from '../../entry.js';
import {optional} from '../../input-fields.js';

const LEAD = /^Another Claude session sent a message[^\n]*\n/;
const TAG = /^\s*<(channel)(?= )|<(teammate-message|cross-session-message|agent-message)(?=[ >])/;

export const PEER_OPENING = new RegExp(`${LEAD.source}|^(?:${TAG.source})`);

/** Teammates also send each other JSON, to say that they are idle or to ask for a shutdown. */
function inWords(text: string): string {
  const signal = text.startsWith('{') ? parseObject(text) : undefined;
  const type = signal && optional(signal, 'type');
  const said = type && optional(signal, 'result', 'summary', 'subject', 'reason');
  return type && (said || type === 'idle_notification') ? `(${type.replaceAll('_', ' ')}) ${said ?? ''}`.trim() : text;
}

/** A notice for each message in the text, without the client's advice around them. Its label is the sender's summary. */
export function peerMessages(text: string, sender?: string): Array<Body<'notice'>> {
  const tag = TAG.exec(text)?.slice(1).find(Boolean);
  const pieces = tag ? text.split(new RegExp(`<${tag}(?=[ >])([^<>]*)>`)).slice(1) : [];
  const messages: Array<Body<'notice'>> = [];
  for (let index = 0; index < pieces.length; index += 2) {
    const attribute = (names: string): string | undefined =>
      new RegExp(` (?:${names})="([^"]*)"`).exec(pieces[index]!)?.[1];
    const body = pieces[index + 1]!.split(`</${tag}>`, 1)[0]!.trim();
    const from = attribute('teammate_id') ?? sender ?? attribute('from-name|from|source');
    messages.push({kind: 'notice', topic: 'peer', text: inWords(body), label: attribute('summary'), from});
  }
  const plain = text.replace(LEAD, '').trim();
  return messages.length > 0 ? messages : [{kind: 'notice', topic: 'peer', text: plain, from: sender}];
}
