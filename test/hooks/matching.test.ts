import {expect, test} from 'vitest';
import {meetsCondition} from '../../source/analysis/hooks/condition.js';
import {buildHookMap, resolveScriptCounts} from '../../source/analysis/hooks/hook-map.js';
import {isRunaway, matches} from '../../source/analysis/hooks/matcher.js';
import {actionOf} from '../../source/formats/claude/actions.js';
import {readHandlers} from '../../source/formats/hooks/handlers.js';
import {scriptName} from '../../source/session/hooks/script-name.js';
import {hooksOf} from './support.js';

test.each([
  ['PreToolUse', '', 'Bash', true],
  ['PreToolUse', '*', 'Bash', true],
  ['PreToolUse', 'Edit', 'NotebookEdit', false],
  ['PreToolUse', 'Edit.*', 'NotebookEdit', true],
  ['PreToolUse', 'Edit, Write', 'Write', true],
  ['PreToolUse', 'bash', 'Bash', false],
  ['PreToolUse', 'mcp__db', 'mcp__db__query', false],
  ['PreToolUse', 'Task', 'Agent', true],
  ['PreToolUse', '^Agent$', 'Task', true],
  ['PreToolUse', '(Bash', 'Bash', false],
  ['Stop', 'ignored', undefined, true],
  ['SessionStart', 'startup', undefined, false],
  ['PreModelSwitch', 'claude-opus.*', 'claude-sonnet-5', false],
  ['FileChanged', '.env|.envrc', '/shop/.envrc', true],
])('%s matcher "%s" on %s is %s', (event, pattern, value, expected) => {
  expect(matches(event, pattern, value)).toBe(expected);
});

test("Codex's matchers know a patch as an edit, and take no commas", () => {
  const patterns = ['Edit', 'Bash|Write', 'Bash, Edit'];
  expect(patterns.map((pattern) => matches('PreToolUse', pattern, 'apply_patch', 'codex'))).toEqual([
    true,
    true,
    false,
  ]);
});

test('a regex that backtracks for ever is stopped and remembered', () => {
  expect(matches('PreToolUse', '(a+)+$', `${'a'.repeat(60)}!`)).toBe(false);
  expect(isRunaway('(a+)+$')).toBe(true);
});

test.each<[string, string, Record<string, string>, boolean]>([
  ['Bash(git *)', 'Bash', {command: 'npm test && CI=1 git push'}, true],
  ['Bash(git *)', 'Bash', {command: 'echo git push'}, false],
  ['Bash(git push:*)', 'Bash', {command: 'git push'}, true],
  ['Bash(git *)', 'Bash', {command: 'echo $(date)'}, false],
  ['Bash(git *)', 'Bash', {command: 'echo "$(git status)"'}, true],
  ['Bash(git *)', 'Bash', {command: "echo '$(git status)'"}, false],
  ['Bash(git push *)', 'Bash', {command: 'echo $(date)'}, true],
  ['Bash(git *)', 'Bash', {command: `echo ${'x'.repeat(5000)}; git status`}, true],
  ['Bash(git *)', 'Bash', {command: 'for i in 1; do timeout 5 git status; done'}, true],
  ['Bash(git *)', 'Bash', {command: "bash -c 'git status'"}, false],
  ['Bash(git *)', 'Bash', {command: "cat <<'EOF'\ngit status\nEOF"}, false],
  ['Bash(git *)', 'Bash', {command: "cat <<'EOF'\ntext\nEOF\ngit status"}, true],
  ['Bash(git *)', 'Bash', {command: 'cat <<EOF\ntext\nEOF'}, true],
  ['Bash(git push *)', 'Bash', {command: `git commit -m "$(cat <<'EOF'\nIt's done\nEOF\n)"`}, false],
  ['Bash(git *)', 'Bash', {command: '$TOOL status'}, true],
  ['Bash(git *)', 'Bash', {command: 'echo $HOME'}, false],
  ['Write(src/**)', 'Write', {file_path: '/shop/src/a.ts'}, true],
  ['Write(src/**)', 'Write', {file_path: '/shop/lib/src/a.ts'}, false],
  ['Write(src)', 'Write', {file_path: '/shop/lib/src/a.ts'}, true],
  ['Write(src/*.ts)', 'Write', {file_path: '/shop/src/d/a.ts'}, false],
  ['Write(/src/*)', 'Write', {file_path: '/shop/src/d/a.ts'}, true],
  ['Write(//shop/lib/**)', 'Write', {file_path: '/shop/lib/a.ts'}, true],
  ['Bash', 'Edit', {file_path: 'a.ts'}, false],
  ['Edit(*.ts)', 'Edit', {file_path: '/shop/src/a.ts'}, true],
  ['Edit(src/**/*.ts)', 'Edit', {file_path: String.raw`C:\shop\src\a.ts`}, true],
  ['Edit(*.ts)', 'Edit', {file_path: '/shop/a.tsx'}, false],
  ['WebFetch(domain:example.com)', 'WebFetch', {url: 'https://example.com/a'}, true],
  ['mcp__db', 'mcp__db__query', {}, true],
])('if %s on %s %j is %s', (rule, name, input, expected) => {
  expect(
    meetsCondition(
      rule,
      {name, action: actionOf(name, input)},
      {project: String(input['file_path']).startsWith('C:') ? 'C:/shop' : '/shop'},
    ),
  ).toBe(expected);
});

test.each([
  ['node "$CLAUDE_PROJECT_DIR"/tools/guard.mjs --strict', 'tools/guard.mjs'],
  ['MODE=fast timeout 5 /shop/.venv/bin/python -u /shop/hooks/a.py 2>/dev/null', 'hooks/a.py'],
  ['node --env-file .env ./tools/a.mjs', 'tools/a.mjs'],
  ['bash -euc "cd tools && ./a.sh"', 'tools/a.sh'],
  ['jq -r .tool_input.file_path | xargs node tools/format.js', 'tools/format.js'],
  ['bash -x tools/a.sh', 'tools/a.sh'],
  ['bash -euo pipefail tools/a.sh', 'tools/a.sh'],
  ['pnpm exec tsx hooks/a.ts', 'hooks/a.ts'],
  ['npx -y @acme/lint src/a.js', '@acme/lint'],
  ['cd ${CLAUDE_PLUGIN_ROOT}/hooks && bun run ./a.ts', 'plugin:hooks/a.ts'],
  [
    String.raw`PowerShell.exe -NoP -Exec Bypass -WindowStyle Hidden -File "$env:CLAUDE_PROJECT_DIR\hooks\a b.ps1"`,
    'hooks/a b.ps1',
  ],
  [String.raw`cmd /c %CLAUDE_PROJECT_DIR%\hooks\a.cmd`, 'hooks/a.cmd'],
  [String.raw`"C:\Program Files\nodejs\node.exe" D:\хуки\a.js`, 'D:/хуки/a.js'],
  ['node /home/me/.claude/plugins/cache/market/lint/1.2.0/hooks/a.js', 'plugin:lint/hooks/a.js'],
  ['bash $HOME/.claude/hooks/a.sh', '~/.claude/hooks/a.sh'],
  ['/Users/me/.claude/hooks/a.sh', '~/.claude/hooks/a.sh'],
  ['npx -y --password hunter2/Zx9 @acme/lint', '@acme/lint'],
  ['https://me:secret@hooks.example/pre?token=secret', 'https://hooks.example/pre'],
])('%s is named %s', (command, name) => {
  expect(scriptName(command, '/shop')).toBe(name);
});

test.each(['npm run lint', 'cat notes/a.md', 'node -e "run(\'a.js\')"', '/usr/bin/say done'])(
  '%s is inline',
  (command) => {
    expect(scriptName(command)).toMatch(/^inline:[\da-f]{16}$/);
  },
);

test.each([
  "sh -c 'if ! command -v notes >/dev/null 2>&1; then exit 0; fi; exec notes sync --quiet'",
  'command -v notes >/dev/null && notes sync --quiet 2>&1 || true',
  'bash -lc "notes sync --quiet"',
])('%s is the command that it wraps', (command) => {
  expect(scriptName(command)).toBe(scriptName('notes sync --quiet'));
});

test('eight firings of a matcher with two scripts give each eight', () => {
  const hooks = hooksOf([
    ['PreToolUse', 'Bash|Edit', 'node a.mjs', 'node b.mjs', {command: 'node c.mjs', if: 'Bash(git *)'}],
    ['PreToolUse', '.*', 'node a.mjs'],
  ]);
  const hookMap = buildHookMap(readHandlers(hooks, {scope: 'project', file: 'settings.json', modifiedAt: 0}, []));
  expect(resolveScriptCounts({'PreToolUse:Bash': 8, 'PreToolUse:Read': 1, Stop: 2}, hookMap)).toEqual({
    'a.mjs': 9,
    'b.mjs': 8,
  });
});
