import {execSync} from 'node:child_process';
import * as fc from 'fast-check';
import {expect, test} from 'vitest';
import {HOOK_EVENTS} from '../../source/formats/hooks/hook-events.js';
import {recorderCall, shellCommand} from '../../source/formats/hooks/recorder-command.js';
import {RECORDINGS} from '../../source/formats/recordings.js';
import {hookArgs} from '../../source/recorder/install/program.js';
import {recorderCalls, withoutRecorder, withRecorder} from '../../source/recorder/install/settings-edits.js';
import {scriptName} from '../../source/session/hooks/script-name.js';

const handler = fc.record({type: fc.constant('command'), command: fc.string()});
const group = fc.record({matcher: fc.string(), hooks: fc.array(handler, {maxLength: 2})});
const hooks = fc.dictionary(fc.constantFrom(...HOOK_EVENTS.keys()), fc.array(group, {minLength: 1, maxLength: 2}), {
  minKeys: 1,
});
const settings = fc.record({env: fc.jsonValue(), hooks, model: fc.string()}, {requiredKeys: []});

test('adding and removing the recorder gives back every byte, in any layout', async () => {
  const args = hookArgs('codex', {runsDir: "/it's here"});
  await fc.assert(
    fc.property(
      settings,
      fc.constantFrom('', '  ', '    ', '\t'),
      fc.constantFrom('\n', '\r\n'),
      fc.constantFrom(...Object.values(RECORDINGS)),
      (value, step, eol, recording) => {
        const text = `${JSON.stringify(value, null, step)}\n`.replaceAll('\n', eol);
        const installed = withRecorder(text, recording, args);
        expect(Object.keys(JSON.parse(installed).hooks)).toEqual(expect.arrayContaining([...recording.events]));
        expect(recorderCalls(installed)).toMatchObject(recording.events.map(() => ({runsDir: "/it's here"})));
        expect(withRecorder(installed, recording, args)).toBe(installed);
        expect(withoutRecorder(installed)).toBe(text);
      },
    ),
    {seed: 1},
  );
});

test("the user's handler in the recorder's group stays", () => {
  const mine = {type: 'command', command: 'bash mine.sh'};
  const text = JSON.stringify({hooks: {Stop: [{hooks: [{command: 'node', args: hookArgs('claude-code', {})}, mine]}]}});
  expect(JSON.parse(withoutRecorder(text))).toEqual({hooks: {Stop: [{hooks: [mine]}]}});
});

test('only commands that install wrote are recognised', () => {
  const ours = shellCommand(hookArgs('claude-code', {}));
  expect(
    recorderCall({command: "node 'C:/Users/A B/observer-tui/Data/recorder/observer-tui.cjs' record"}),
  ).toBeDefined();
  const others = [
    `${ours} && notify`,
    `echo ${ours}`,
    `${ours} --runs-dir $RUNS`,
    'observer-tui record',
    `${ours} \${`,
    7,
  ];
  expect(others.filter((command) => recorderCall({command}))).toEqual([]);
});

test('a shell reads a command as the words that it was made from', () => {
  const words = ["/it's here", '/a "b" $(c) `d` \\e', '/путь'];
  const echoed = execSync(shellCommand(['-p', 'JSON.stringify(process.argv.slice(1))', ...words]), {encoding: 'utf8'});
  expect(JSON.parse(echoed)).toEqual(words);
});

test('an apostrophe beside a dollar sign is quoted in a way that PowerShell reads too', () => {
  const entry = "C:/O'Neil $x/recorder/observer-tui.cjs";
  const command = shellCommand([entry, 'record']);
  expect(command).toBe(`node C':/O'"'"'Neil $x/recorder/observer-tui.cjs' record`);
  expect(recorderCall({command})).toEqual({entry});
});

test('the recorder is known by a logged command, in which a path has no quotes', () => {
  const script = scriptName("node /Users/o'neil/Application Support/recorder/observer-tui.cjs record --runs-dir /a b");
  expect(script).toBe('~/Application Support/recorder/observer-tui.cjs');
});

test('every observed event is a known one, and none takes over work', () => {
  const events = Object.values(RECORDINGS).flatMap((recording) => recording.events);
  expect(events.filter((event) => !HOOK_EVENTS.has(event) || event.startsWith('Worktree'))).toEqual([]);
});
