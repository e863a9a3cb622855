import {deflateRawSync, inflateRawSync} from 'node:zlib';
import {type Entry} from '../formats/entry.js';

/** An entry as it is stored: its place and time are steps from the entry before, and a `uuid` of 0 repeats that one's. */
type Packed = {file?: string; line: number; offset: number; at?: number; uuid?: string | 0};

/** What most outlines say, which a short one would otherwise have to spell out. */
const dictionary = Buffer.from(
  [
    '[{"kind":"context","cwd":"/","branch":"main","version":"2.1.","line":1,"offset":0},{"kind":"skills","names":["',
    '{"kind":"prompt","text":"","parentUuid":"{"kind":"thinking"{"kind":"reply","text":"","model":"claude-',
    '{"kind":"trace","form":"record","event":"SessionStart","name":"SessionStart:startup","firing":"UserPromptSubmit',
    '"PreToolUse:PostToolUse:Stop","command":" .claude/hooks/","outcome":"started","outcome":"ok","text":"",',
    '"durationMs":,"exitCode":0,"stdout":"{"kind":"notice","topic":"bookkeeping","text":"","label":"',
    '{"kind":"call","text":"","callId":"toolu_","name":"Bash","input":{"file_path":"","description":"',
    '{"kind":"result","text":"","callId":"toolu_","isError":false,"at":,"uuid":"},{"kind":"usage","messageId":"msg_',
    '","charges":[{"model":"claude-","input":,"output":,"cacheRead":,"cacheWrite":}],"at":0,"uuid":0,"line":0,"offset":0},',
  ].join(''),
);

/** Takes the entries over: they are changed into their stored form, which `unpackOutline` reverses. */
export function packOutline(entries: readonly Entry[]): Uint8Array {
  let [line, offset, at] = [0, 0, 0];
  let uuid: Packed['uuid'];
  for (const entry of entries) {
    // Only legacy subagents and rewinds are found through parents.
    if (entry.kind !== 'prompt' && entry.placement !== 'inline') entry.parentUuid = undefined;
    const packed: Packed = entry;
    packed.file = undefined;
    line += packed.line -= line;
    offset += packed.offset -= offset;
    if (packed.at !== undefined) at += packed.at -= at;
    if (uuid && packed.uuid === uuid) packed.uuid = 0;
    else uuid = packed.uuid;
  }
  // A copy, because the result is a view of a larger buffer, all of which would be sent between threads.
  return new Uint8Array(deflateRawSync(JSON.stringify(entries), {level: 2, dictionary}));
}

export function unpackOutline(bytes: Uint8Array, file: string): Entry[] {
  const text = inflateRawSync(bytes, {chunkSize: Math.max(1024, bytes.length * 8), dictionary}).toString();
  const entries = JSON.parse(text) as Packed[];
  let [line, offset, at] = [0, 0, 0];
  let uuid: Packed['uuid'];
  for (const entry of entries) {
    entry.file = file;
    entry.line = line += entry.line;
    entry.offset = offset += entry.offset;
    if (entry.at !== undefined) entry.at = at += entry.at;
    if (entry.uuid === 0) entry.uuid = uuid;
    else uuid = entry.uuid;
  }
  return entries as Entry[];
}
