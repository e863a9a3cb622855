import fc from 'fast-check';
import {expect, test} from 'vitest';
import {HOOK_EVENTS} from '../../source/formats/hooks/hook-events.js';
import {OBSERVED_EVENTS} from '../../source/recorder/events.js';
import {hookCommand, isHookCommand} from '../../source/recorder/install/hook-command.js';
import {recorderCommands, withoutRecorder, withRecorder} from '../../source/recorder/install/settings-edits.js';

const handler = fc.record({type: fc.constant('command'), command: fc.string()});
const group = fc.record({matcher: fc.string(), hooks: fc.array(handler, {maxLength: 2})});
const hooks = fc.dictionary(fc.constantFrom(...HOOK_EVENTS.keys()), fc.array(group, {minLength: 1, maxLength: 2}), {
  minKeys: 1,
});
const settings = fc.record({env: fc.jsonValue(), hooks, model: fc.string()}, {requiredKeys: []});

test('adding and removing the recorder gives back every byte, in any layout', () => {
  const command = hookCommand({runsDir: "it's here"});
  fc.assert(
    fc.property(
      settings,
      fc.constantFrom('', '  ', '    ', '\t'),
      fc.constantFrom('\n', '\r\n'),
      (value, step, eol) => {
        const text = `${JSON.stringify(value, null, step)}\n`.replaceAll('\n', eol);
        const installed = withRecorder(text, command);
        expect(Object.keys(JSON.parse(installed).hooks)).toEqual(expect.arrayContaining([...OBSERVED_EVENTS]));
        expect(recorderCommands(installed)).toEqual(OBSERVED_EVENTS.map(() => command));
        expect(withRecorder(installed, command)).toBe(installed);
        expect(withoutRecorder(installed)).toBe(text);
      },
    ),
    {seed: 1},
  );
});

test("the user's handler in the recorder's group stays", () => {
  const mine = {type: 'command', command: 'bash mine.sh'};
  const text = JSON.stringify({hooks: {Stop: [{hooks: [{command: hookCommand({})}, mine]}]}});
  expect(JSON.parse(withoutRecorder(text))).toEqual({hooks: {Stop: [{hooks: [mine]}]}});
});

test('only commands that install wrote are recognised', () => {
  const ours = hookCommand({});
  expect(isHookCommand("node 'C:/Users/A B/observer-tui/Data/recorder/observer-tui.cjs' record")).toBe(true);
  const others = [`${ours} && notify`, `echo ${ours}`, 'observer-tui record', `${ours} \${`, 7];
  expect(others.filter(isHookCommand)).toEqual([]);
});

test('every observed event is a known one, and none takes over work', () => {
  expect(OBSERVED_EVENTS.filter((event) => !HOOK_EVENTS.has(event) || event.startsWith('Worktree'))).toEqual([]);
});
