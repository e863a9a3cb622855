import {expect, test} from 'vitest';
import {summarise} from '../../source/analysis/summary.js';
import {attachment, call, failure, hook, record, user, type Fields} from '../support/records.js';
import {sessionOf} from './read.js';

const PRE = {hookName: 'PreToolUse:Bash', hookEvent: 'PreToolUse', toolUseID: 't1'};
const STOP = {hookName: 'Stop', hookEvent: 'Stop', toolUseID: 'f1'};
const started = (command: string): Fields =>
  record('progress', {toolUseID: 't1', data: {type: 'hook_progress', ...PRE, command}});
const summary = (commands: string[], hookErrors: string[] = []): Fields =>
  record('system', {
    subtype: 'stop_hook_summary',
    toolUseID: 'f1',
    hookInfos: commands.map((command) => ({command})),
    hookErrors,
  });
const feedback = (text: string): Fields => user(`Stop hook feedback:\n${text}`, {isMeta: true});

test.each<[string, Fields[], string[], number]>([
  ['a start and its outcome', [started('a.sh'), hook('PreToolUse:Bash', 't1', 'a.sh')], ['PreToolUse a.sh ok'], 1],
  ['internal callbacks', [started('callback'), summary(['function'])], [], 0],
  [
    'a failure',
    [attachment('hook_non_blocking_error', {...PRE, command: 'a.sh', exitCode: 1})],
    ['PreToolUse a.sh error'],
    1,
  ],
  [
    'a timeout',
    [attachment('hook_cancelled', {...PRE, command: 'a.sh', timedOut: true})],
    ['PreToolUse a.sh timeout'],
    1,
  ],
  ['an abort', [attachment('hook_cancelled', {...PRE, command: 'a.sh'})], ['PreToolUse a.sh cancelled'], 1],
  ['context alone', [attachment('hook_additional_context', {...PRE, content: ['note']})], ['PreToolUse - ok'], 0],
  [
    'exit 2 before a call',
    [call('t1'), failure('t1', 'PreToolUse:Bash hook error: [a.sh]: no')],
    ['PreToolUse a.sh blocked'],
    1,
  ],
  ['a JSON deny', [call('t1'), failure('t1', 'PreToolUse:Bash hook error: no')], ['PreToolUse - blocked'], 0],
  [
    'a Stop recorded twice, and a silent one',
    [hook('Stop', 'f1', 'a.sh'), summary(['a.sh', 'b.sh'])],
    ['Stop a.sh ok', 'Stop b.sh ok'],
    2,
  ],
  ['exit 2 on Stop', [feedback('[a.sh]: again'), summary(['a.sh'], ['[a.sh]: again'])], ['Stop a.sh blocked'], 1],
  [
    'a JSON block on Stop',
    [
      feedback('again'),
      attachment('hook_blocking_error', {...STOP, blockingError: {blockingError: 'again', command: 'a.sh'}}),
      summary(['a.sh'], ['again']),
    ],
    ['Stop a.sh blocked'],
    1,
  ],
  [
    'a blocked prompt',
    [
      record('system', {
        subtype: 'informational',
        content: 'UserPromptSubmit operation blocked by hook:\n[a.sh]: no\nOriginal prompt: x',
      }),
    ],
    ['UserPromptSubmit a.sh blocked'],
    1,
  ],
  [
    'the coloured text of version 1.0',
    [
      'Running \u001B[1mPostToolUse:Edit\u001B[22m...',
      '\u001B[1mPostToolUse:Edit\u001B[22m [a.sh] completed successfully: ok',
    ].map((content) => record('system', {content})),
    ['PostToolUse a.sh ok'],
    1,
  ],
  [
    'what /compact printed',
    [user('<local-command-stdout>Compacted\nPreCompact [a.sh] completed successfully</local-command-stdout>')],
    ['PreCompact a.sh ok'],
    1,
  ],
])('%s', (_name, lines, runs, observed) => {
  const session = sessionOf(...lines);
  expect(session.hookRuns.map(({event, command = '-', outcome}) => `${event} ${command} ${outcome}`)).toEqual(runs);
  expect(summarise(session)).toMatchObject({hookRuns: observed, prompts: 0});
});
