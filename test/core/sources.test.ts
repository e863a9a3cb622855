import {mkdirSync, readFileSync, rmSync, writeFileSync} from 'node:fs';
import path from 'node:path';
import {gzipSync, zstdCompressSync} from 'node:zlib';
import * as fc from 'fast-check';
import {expect, test, vi} from 'vitest';
import {readLineAt} from '../../source/base/files/lines.js';
import {discover} from '../../source/formats/discover.js';
import {EntryReader} from '../../source/formats/entry-reader.js';
import {loadSessions} from '../../source/session/walk-sessions.js';
import {assistant, call, event, result, user, type Fields} from '../support/records.js';
import {
  inHome,
  inLogs,
  inSession,
  OTHER_SESSION,
  SESSION,
  toJsonl,
  writeLines,
  writeSession,
} from '../support/world.js';
import {linesOf, read, readAll} from './read.js';

const RUNS = {seed: 20_270_104, numRuns: 60};

const idsOf = (...paths: string[]): string[] =>
  loadSessions(paths)
    .sessions.map(({id}) => id)
    .sort();

function writeBytes(file: string, bytes: Uint8Array | string): string {
  mkdirSync(path.dirname(file), {recursive: true});
  writeFileSync(file, bytes);
  return file;
}

/** Records in a chain, as the client links them. */
const linked = (records: Fields[]): Fields[] =>
  records.map((record, index) => ({parentUuid: records[index - 1]?.['uuid'], ...record}));

test('sessions saved under one name stay apart, with their subagents, spills and events', () => {
  for (const [day, sessionId] of Object.entries({monday: SESSION, tuesday: OTHER_SESSION})) {
    const inRun = (...parts: string[]): string => inHome('runs', day, 'task1', ...parts);
    writeLines(inRun('transcript.jsonl'), inSession([user(day), call(day, 'Agent', {prompt: 'look'})], {sessionId}));
    writeLines(inRun('subagents', 'agent-a1.jsonl'), inSession([user('look')], {sessionId, isSidechain: true}));
    writeLines(inRun('subagents', 'agent-a1.meta.json'), [{agentType: `${day}-agent`, toolUseId: day}]);
    writeLines(inRun('events.jsonl'), [{ts: 1_777_593_600, event: 'SessionEnd'}, event('Stop', sessionId)]);
  }
  const figures = readAll().map(({id, title, subagents, events}) => [id, title, subagents[0]?.type, events.length]);
  expect(figures.sort()).toEqual([
    [SESSION, 'monday', 'monday-agent', 2],
    [OTHER_SESSION, 'tuesday', 'tuesday-agent', 2],
  ]);
});

test('transcripts joined into one file are told apart, and a UUID in the name overrides the records', () => {
  const both = [...inSession([user('one')]), ...inSession([user('two')], {sessionId: OTHER_SESSION})];
  const joined = readAll(writeLines(inHome('all.jsonl'), both));
  expect(joined.map(({title, project}) => [title, project !== undefined]).sort()).toEqual([
    ['one', true],
    ['two', true],
  ]);
  expect(idsOf(writeLines(inHome(`${OTHER_SESSION}.jsonl`), both))).toEqual([OTHER_SESSION]);
});

test('a copy does not double the unread lines, and a line that it cut short is not one', () => {
  const file = writeSession([user('go'), '{broken', assistant('one'), assistant('two')]);
  writeBytes(inHome('runs', SESSION, 'transcript.jsonl'), readFileSync(file).subarray(0, -20));
  for (const folder of ['runs', 'backup']) {
    writeLines(inHome(folder, SESSION, 'events.jsonl'), [{...event('Stop', SESSION), ts: 1_777_593_600}, '{torn']);
  }
  expect(read().unread.map(({file: name}) => path.basename(name))).toEqual([`${SESSION}.jsonl`, 'events.jsonl']);
});

test('of a record that was trimmed in place, the kept copy gives the whole text', () => {
  const [prompt, reply, next] = linked([user('first'), assistant('one, at length'), user('second')]);
  const trimmed = {...reply, message: {id: 'm', content: [{type: 'text', text: 'one'}]}};
  writeLines(inHome('runs', SESSION, 'transcript.kept-1-1.jsonl'), inSession([prompt!, reply!]));
  writeLines(inHome('runs', SESSION, 'transcript.jsonl'), inSession([prompt!, trimmed, next!]));
  expect(linesOf(read().main)).toEqual(['prompt first', 'reply one, at length', 'prompt second']);
});

test('any copies that each hold some of the turns give every turn once, in order', async () => {
  const copy = fc.array(fc.boolean(), {minLength: 12, maxLength: 12});
  await fc.assert(
    fc.property(fc.array(copy, {minLength: 2, maxLength: 4}), (copies) => {
      rmSync(inHome('runs'), {recursive: true, force: true});
      const turns = linked(Array.from({length: 12}, (_, turn) => user(`turn ${turn}`)));
      for (const [index, holds] of copies.entries()) {
        const lines = inSession(turns.filter((_, turn) => holds[turn]));
        writeLines(inHome('runs', SESSION, `transcript.kept-${index}-1.jsonl`), lines);
      }
      const held = turns.flatMap((_, turn) => (copies.some((holds) => holds[turn]) ? `prompt turn ${turn}` : []));
      expect(readAll().flatMap(({main}) => linesOf(main))).toEqual(held);
    }),
    RUNS,
  );
});

/** A zstd frame of stored blocks, or of blocks that each repeat one byte. */
function zstd(blocks: ReadonlyArray<Buffer | {repeat: number}>): Buffer {
  const packed = blocks.flatMap((block, index) => {
    const head = Buffer.alloc(3);
    const sizeAndType = 'repeat' in block ? (block.repeat << 3) | 2 : block.length << 3;
    head.writeUIntLE(sizeAndType | Number(index === blocks.length - 1), 0, 3);
    return [head, 'repeat' in block ? Buffer.from('\n') : block];
  });
  return Buffer.concat([Buffer.from('28b52ffd0038', 'hex'), ...packed]);
}

const PACKERS = {gz: gzipSync, zst: zstdCompressSync};

test.each(['gz', 'zst'] as const)(
  'a .%s log gives the entries of the plain one, at the same places',
  async (suffix) => {
    const line = fc.oneof(
      fc.string().map((text) => JSON.stringify(user(`said ${text}`))),
      fc.constantFrom('', '{broken'),
    );
    await fc.assert(
      fc.property(fc.array(line), fc.constantFrom('', '\n'), (lines, ending) => {
        const bytes = Buffer.from(lines.join('\n') + ending);
        const [plain, packed] = [bytes, PACKERS[suffix](bytes)].map((content, index) => {
          const file = writeBytes(inHome(`${SESSION}.jsonl${index ? `.${suffix}` : ''}`), content);
          const reader = new EntryReader(discover([file]).files[0]!);
          const entries = [...reader.read(), reader.tail ?? []].flat();
          return entries.map((entry) => ({...entry, file: readLineAt(file, entry)?.bytes?.toString()}));
        });
        expect(packed).toEqual(plain);
      }),
      RUNS,
    );
  },
);

test('a compressed log that is damaged, or expands past the limit, is named with the cause', () => {
  const bomb = zstd(Array.from({length: 100_000}, () => ({repeat: 2 ** 17})));
  const files = [
    writeBytes(inHome('a.jsonl.gz'), 'not packed'),
    writeBytes(inHome('b.jsonl.zst'), bomb),
    writeBytes(inHome('c.jsonl.zst'), 'not packed either'),
  ];
  expect(loadSessions(files).problems.map(({message}) => message)).toEqual([
    'not valid gzip: incorrect header check',
    'expands past the limit of 512 MB',
    'not valid zstd: Unknown frame descriptor',
  ]);
});

test('a gzipped log that is cut short gives the lines that it has', () => {
  const lines = toJsonl(inSession([user('go'), assistant('x'.repeat(100))]));
  writeBytes(inLogs(`${SESSION}.jsonl.gz`), gzipSync(lines, {level: 0}).subarray(0, -50));
  expect([read().title, read().unread.length]).toEqual(['go', 1]);
});

test('so does a zstd log', () => {
  const blocks = inSession([user('go'), assistant('lost')]).map((line) => Buffer.from(toJsonl([line])));
  writeBytes(inLogs(`${SESSION}.jsonl.zst`), zstd(blocks).subarray(0, -50));
  expect([read().title, read().unread.length]).toEqual(['go', 1]);
});

test('a JSON array reads as its records do one to a line, however it is laid out', async () => {
  await fc.assert(
    fc.property(fc.array(fc.string({unit: fc.constantFrom(...'{}[]"\\\n é')})), fc.nat(4), (texts, indent) => {
      const records = inSession([user('go'), ...texts.flatMap((text, id) => [call(`c${id}`), result(`c${id}`, text)])]);
      const array = writeBytes(inHome('execution.json'), JSON.stringify(records, undefined, indent));
      const [fromArray, fromLines] = [array, writeLines(inHome('lines.jsonl'), records)].map((file) =>
        readAll(file)[0]!.main.rows.map((row) => [
          JSON.parse(readLineAt(file, row.source)!.bytes!.toString()),
          row.kind === 'tool' && row.call.result?.text,
        ]),
      );
      expect(fromArray).toEqual(fromLines);
    }),
    RUNS,
  );
});

test('each folder of a comma-separated CLAUDE_CONFIG_DIR is read, and its sessions remember it', () => {
  writeSession([user('home')]);
  writeLines(inHome('.claude-job', 'projects', '-a', `${OTHER_SESSION}.jsonl`), [user('job')]);
  vi.stubEnv('CLAUDE_CONFIG_DIR', `${inHome('.claude')}, ~/.claude-job`);
  expect(loadSessions().sessions.map(({configFolder}) => configFolder)).toEqual([
    inHome('.claude-job'),
    inHome('.claude'),
  ]);
});

test.runIf(process.platform === 'linux')("Cowork's sessions are found, unless a config folder was chosen", () => {
  vi.stubEnv('XDG_CONFIG_HOME', inHome('config'));
  const task = inHome('config', 'Claude', 'local-agent-mode-sessions', 'org', 'account', 'local_1');
  writeLines(path.join(task, '.claude', 'projects', '-x', `${SESSION}.jsonl`), [user('sort')]);
  vi.stubEnv('CLAUDE_CONFIG_DIR', inHome('.claude'));
  expect(idsOf()).toEqual([]);
  vi.stubEnv('CLAUDE_CONFIG_DIR', '');
  expect(idsOf()).toEqual([SESSION]);
});

test('a debug log adds its hook runs to its session, and is no session by itself', () => {
  const file = writeSession([user('go'), call('t1'), result('t1')]);
  const line = '2026-05-01T00:00:02.500Z [DEBUG] Hooks: PreToolUse:Bash [./quiet.sh] finished with status 0 (7ms)';
  for (const id of [SESSION, OTHER_SESSION]) writeLines(inHome('.claude', 'debug', `${id}.txt`), ['noise', line]);
  for (const paths of [[], [file]]) {
    const {sessions, problems} = loadSessions(paths);
    expect([sessions.map(({hookRuns, unread}) => [hookRuns.length, unread.length]), problems]).toEqual([[[1, 0]], []]);
  }
});

test('an early capture, whose records have no uuid, takes their session id', () => {
  const lines = [
    {type: 'system', subtype: 'init'},
    {...assistant('done'), uuid: undefined},
  ];
  expect(
    idsOf(
      writeLines(
        inHome('out.jsonl'),
        lines.map((line) => ({...line, session_id: SESSION})),
      ),
    ),
  ).toEqual([SESSION]);
});

test('a capture that Windows PowerShell saved as UTF-16 is named with that cause', () => {
  const file = writeBytes(inHome('out.jsonl'), Buffer.from(`\uFEFF${toJsonl(inSession([user('go')]))}`, 'utf16le'));
  expect(loadSessions([file]).problems).toEqual([{file, message: 'not read: it is UTF-16; save it as UTF-8'}]);
});

test("another program's file gives no entries, and is named even where its folder names a session", () => {
  writeLines(inHome('runs', SESSION, 'transcript.jsonl'), [user('go')]);
  const file = writeLines(inHome('runs', SESSION, 'events.jsonl'), [{seq: 1, kind: 'tick'}]);
  expect([...new EntryReader(discover([file]).files[0]!).read()]).toEqual([]);
  expect(loadSessions([inHome('runs')]).problems).toEqual([{file, message: expect.stringContaining('passed over')}]);
});
