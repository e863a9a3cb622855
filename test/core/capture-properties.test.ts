import {rmSync} from 'node:fs';
import * as fc from 'fast-check';
import {expect, test} from 'vitest';
import {summarise} from '../../source/analysis/summary.js';
import {threadsOf, type Session} from '../../source/session/model.js';
import {loadSessions} from '../../source/session/walk-sessions.js';
import {assistant, call, result, user, type Fields} from '../support/records.js';
import {inHome, inLogs, inProject, SESSION, writeLines, writeSession, writeSubagent} from '../support/world.js';
import {linesOf} from './read.js';

const RUNS = {seed: 20_270_104, numRuns: 50};

const streamed = ({type, uuid, message}: Fields, fields?: Fields): Fields => ({
  type,
  uuid,
  message,
  session_id: SESSION,
  parent_tool_use_id: null,
  ...fields,
});

/** Writes a run's transcripts, and gives the stream that it would have printed. */
function writeRun(steps: readonly string[], namesAgents: boolean): Fields[] {
  rmSync(inLogs(), {recursive: true, force: true});
  const main = [user('go')];
  const stream: Fields[] = [{type: 'system', subtype: 'init', uuid: 'init', session_id: SESSION, cwd: inProject()}];
  const add = (...records: Fields[]): void => {
    main.push(...records);
    stream.push(...records.map((record) => streamed(record)));
  };
  for (const [n, step] of steps.entries()) {
    if (step === 'reply') add(assistant(`reply ${n}`));
    else if (step === 'call') add(call(`t${n}`), result(`t${n}`));
    else {
      add(call(`t${n}`, 'Agent', {prompt: `task ${n}`}));
      const inner = [user(`task ${n}`), call(`i${n}`), result(`i${n}`), assistant('found')];
      writeSubagent(`a${n}`, inner, {toolUseId: `t${n}`});
      const owner = {parent_tool_use_id: `t${n}`, agent_id: namesAgents ? `a${n}` : undefined};
      stream.push(...inner.map((record) => streamed(record, owner)));
      add(result(`t${n}`, 'found'));
    }
  }
  writeSession(main);
  return stream;
}

function figuresOf(session: Session): unknown {
  const {prompts, toolCalls, subagents, tokens, title} = summarise(session);
  return [prompts, toolCalls, subagents, tokens, title, threadsOf(session).map(linesOf)];
}

const steps = fc.array(fc.constantFrom('reply', 'call', 'agent'), {minLength: 1, maxLength: 8});

test('a capture, cut anywhere, changes nothing of the session that its transcript gives', async () => {
  await fc.assert(
    fc.property(steps, fc.boolean(), fc.nat(), (chosen, namesAgents, cut) => {
      const stream = writeRun(chosen, namesAgents);
      const capture = writeLines(inHome('ci.jsonl'), stream.slice(0, 1 + (cut % stream.length)));
      const [alone, together] = [[inLogs()], [capture, inLogs()]].map((paths) =>
        loadSessions(paths).sessions.map(figuresOf),
      );
      expect(together).toEqual(alone);
    }),
    RUNS,
  );
});

test('a capture alone has the calls, subagents and tokens of its transcript', async () => {
  await fc.assert(
    fc.property(steps, fc.boolean(), (chosen, namesAgents) => {
      const capture = writeLines(inHome('ci.jsonl'), writeRun(chosen, namesAgents));
      const [{toolCalls, subagents, tokens}] = loadSessions([inLogs()]).sessions.map(summarise) as [
        ReturnType<typeof summarise>,
      ];
      expect(loadSessions([capture]).sessions.map(summarise)).toMatchObject([
        {id: SESSION, toolCalls, subagents, tokens},
      ]);
    }),
    RUNS,
  );
});

test("whatever else a debug log holds, each hook's line is one run and no line is unread", async () => {
  const run = (n: number): string =>
    `2026-05-01T00:00:00.000Z [DEBUG] Hooks: PreToolUse:Bash [./hook-${n}.sh] finished with status 0 (7ms)`;
  await fc.assert(
    fc.property(
      fc.array(fc.option(fc.string({unit: 'binary'}), {freq: 3})),
      fc.constantFrom('', '\r'),
      (texts, ending) => {
        const file = writeSession([user('go')]);
        writeLines(
          inHome('.claude', 'debug', `${SESSION}.txt`),
          texts.map((text, n) => (text ?? run(n)) + ending),
        );
        const [{hookRuns, unread}] = loadSessions([file]).sessions as [Session];
        expect([hookRuns.length, unread]).toEqual([texts.filter((text) => text === null).length, []]);
      },
    ),
    RUNS,
  );
});
