import {utimesSync} from 'node:fs';
import {expect, test} from 'vitest';
import {doctorReport} from '../../source/analysis/findings/doctor-report.js';
import {openHistory} from '../../source/analysis/memory-history.js';
import {call, completed, meta, newId, output, reply, turn} from '../codex/rollout.js';
import {type Fields} from '../support/records.js';
import {inHome, runCli, writeLines} from '../support/world.js';
import {codesNow} from './support.js';

const rolloutName = (id: string): string => `rollout-2026-05-01T00-00-00-${id}.jsonl`;

test('a script, and a patch in it that failed and left only its event, raise nothing', async () => {
  const id = newId();
  const opening = [meta(id, {history_mode: 'paginated'}), ...turn('go'), call('c1', 'exec', 'await run()')];
  const command = completed('CommandExecution', {id: 'exec-1', command: ['ls'], exit_code: 0, status: 'completed'});
  const logged = (event: string, tool: string, callId: string): Fields => ({
    ts: command['timestamp'],
    event,
    session_id: id,
    client: 'codex',
    payload: {session_id: id, hook_event_name: event, tool_name: tool, tool_use_id: callId},
  });
  writeLines(inHome('runs', id, rolloutName(id)), [
    ...opening,
    command,
    output('c1', 'Script completed'),
    ...reply('done'),
  ]);
  writeLines(inHome('runs', id, 'events.jsonl'), [
    logged('PreToolUse', 'Bash', 'exec-1'),
    logged('PostToolUse', 'Bash', 'exec-1'),
    logged('PreToolUse', 'apply_patch', 'exec-2'),
  ]);
  expect(await doctorReport(openHistory([inHome('runs')]))).toMatchObject({
    findings: [],
    runs: [{agents: [{events: 1, calls: 1}]}],
  });
});

test('an old session is not about to be deleted, and an untrusted recorder is off', async () => {
  const id = newId();
  utimesSync(writeLines(inHome('.codex', 'sessions', rolloutName(id)), [meta(id), ...turn('go')]), 1e9, 1e9);
  expect(await codesNow()).toEqual([]);
  runCli(['install', '--yes', '--client', 'codex']);
  expect(await codesNow()).toEqual(['recorder-off']);
});
