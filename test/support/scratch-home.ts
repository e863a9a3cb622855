import {mkdtempSync, realpathSync, rmSync} from 'node:fs';
import {tmpdir} from 'node:os';
import path from 'node:path';
import {beforeEach} from 'vitest';

// Every test gets an empty home, so that none can reach the real user's logs, settings or cache.
beforeEach(() => {
  const home = realpathSync(mkdtempSync(path.join(tmpdir(), 'observer-test-')));
  Object.assign(process.env, {
    TZ: 'UTC',
    HOME: home,
    USERPROFILE: home,
    CLAUDE_CONFIG_DIR: path.join(home, '.claude'),
    CODEX_HOME: path.join(home, '.codex'),
    XDG_CACHE_HOME: path.join(home, 'cache'),
    XDG_CONFIG_HOME: path.join(home, 'config'),
    XDG_DATA_HOME: path.join(home, 'data'),
    XDG_STATE_HOME: path.join(home, 'state'),
    OBSERVER_TUI_MANAGED_DIR: path.join(home, 'managed'),
  });
  // The recorder's background process may still be writing.
  return () => rmSync(home, {recursive: true, force: true, maxRetries: 5});
});
