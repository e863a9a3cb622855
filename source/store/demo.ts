import {namesIn} from '../base/files/folders.js';
import {packageFile} from '../base/package-files.js';
import {type Sources} from './explorer.js';

/** The shipped synthetic logs with their own settings, none of the user's. */
export function demoSources(): Sources {
  const demo = (...parts: string[]): string => packageFile('fixtures', 'demo', ...parts);
  return {
    paths: [demo('claude', 'projects'), demo('claude', 'debug'), demo('codex'), demo('runs'), demo('observer')],
    configFolders: [demo('claude')],
    managedFolder: demo('managed'),
    projectFolders: Object.fromEntries(
      namesIn(demo('projects')).map((name) => [`/demo/${name}`, demo('projects', name)]),
    ),
  };
}
