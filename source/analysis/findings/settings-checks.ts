import {statSync} from 'node:fs';
import {plural} from '../../base/text/format.js';
import {type Handler} from '../../formats/hooks/handlers.js';
import {isRecorder} from '../../formats/hooks/recorder-command.js';
import {handlerScript, identityOf} from '../hooks/hook-map.js';
import {excerpt, sighting, type Sighting} from './finding.js';
import {hookTitle} from './hook-title.js';
import {matcherFault, matchersOverlap} from './matcher-faults.js';
import {hasRelativeScript, invocationOf, scriptFault} from './script-faults.js';
import {type SetUp} from './set-up.js';
import {type SettingsPlaces} from './settings-places.js';

const RUNS_ONCE = {
  severity: 'info',
  cause: 'The entries are identical, so the hook runs once. An edit to one would make it run twice.',
} as const;
const REFUSED = {
  cause:
    "For this fault the client loads none of the file's hooks. From a settings file it takes nothing at all, not even permissions.",
};
const HOOKS_NAMED = 3;

const titleOf = (handler: Handler, {localRoot}: SetUp): string =>
  isRecorder(handler)
    ? 'the recorder'
    : hookTitle(handler.event, {...handler, script: handlerScript(handler, localRoot)});

/** Whether a hook that only this file has was seen to run since its last edit, as under a release with other rules. */
function isSeenWorking(file: string, off: readonly Handler[], {configuration, sessions}: SetUp): boolean {
  const changedAt = statSync(file, {throwIfNoEntry: false})?.ctimeMs ?? Infinity;
  const seen = new Set(
    sessions.flatMap(({value: {startedAt = 0, commands}}) => (startedAt > changedAt ? commands : [])),
  );
  for (const {command} of configuration.handlers) seen.delete(command);
  return off.some(({command}) => seen.has(command));
}

function invalidFiles(setUp: SetUp, places: SettingsPlaces): Sighting[] {
  const {problems, disabled} = setUp.configuration;
  return [...Map.groupBy(problems, ({file}) => file)].flatMap(([file, own]) => {
    if (!own.some(({refusesFile}) => refusesFile)) {
      return own.map((problem) =>
        sighting('settings-invalid', `${file}: ${excerpt(problem.message)}`, [places.ofProblem(problem)]),
      );
    }
    const off = disabled.filter((handler) => handler.file === file);
    if (isSeenWorking(file, off, setUp)) return [];
    const titles = [...new Set(off.map((handler) => titleOf(handler, setUp)))];
    const named = titles.slice(0, HOOKS_NAMED).join(', ') + (titles.length > HOOKS_NAMED ? ' and more' : '');
    const more = own.length > 1 ? `, and ${plural(own.length - 1, 'more fault')}` : '';
    const loss = off.length > 0 ? `. That switches off ${plural(off.length, 'hook')}: ${named}` : '';
    const evidence = [
      ...own.map((problem) => ({...places.ofProblem(problem), note: excerpt(problem.message)})),
      ...off.map((handler) => places.ofHandler(handler, `off: ${handler.event} ${handler.command}`)),
    ];
    const subject = `${file} is refused: ${excerpt(own[0]!.message)}${more}${loss}`;
    return sighting('settings-invalid', subject, evidence, {...REFUSED, evidence});
  });
}

function faults(handler: Handler, setUp: SetUp, places: SettingsPlaces): Sighting[] {
  const {pattern} = handler;
  const title = titleOf(handler, setUp);
  const script = scriptFault(handler, setUp);
  const fault = matcherFault(handler, setUp);
  // Where no variable holds the project's folder, hooks run in it.
  const isRelative = setUp.vocabulary.projectVariable !== undefined && hasRelativeScript(handler);
  const subjects = [
    [script?.code, script?.subject],
    ['hook-never-matches', fault && `${title}${pattern && ` (matcher "${pattern}")`} misses its firings: ${fault}`],
    ['hook-relative-path', isRelative && `${title} is named by a relative path`],
  ] as const;
  return subjects.flatMap(([code, subject]) =>
    code && subject ? sighting(code, subject, [places.ofHandler(handler)]) : [],
  );
}

function duplicates(handlers: readonly Handler[], setUp: SetUp, places: SettingsPlaces): Sighting[] {
  const always = handlers.filter(({scope}) => scope !== 'skill' && scope !== 'agent');
  const keyOf = (handler: Handler): string =>
    `${handler.event} ${handler.condition} ${invocationOf(handler, handlerScript(handler, setUp.localRoot))}`;
  return [...Map.groupBy(always, keyOf).values()].flatMap((alike) =>
    alike.flatMap((handler, index) => {
      const twin = alike.slice(0, index).find((other) => matchersOverlap(other, handler, setUp));
      if (!twin) return [];
      const where = twin.file === handler.file ? 'in one file' : `in the ${twin.scope} and the ${handler.scope} scope`;
      return sighting(
        'hook-duplicate',
        `${titleOf(handler, setUp)} is configured twice, ${where}`,
        [places.ofHandler(twin), places.ofHandler(handler)],
        setUp.vocabulary.mergesIdenticalHooks && identityOf(twin) === identityOf(handler) ? RUNS_ONCE : {},
      );
    }),
  );
}

/** Checks today's settings, which are only read. The recorder's own handlers have checks of their own. */
export function settingsSightings(setUp: SetUp, places: SettingsPlaces): Sighting[] {
  const {handlers, disabled} = setUp.configuration;
  places.locate(handlers);
  places.locate(disabled);
  const own = handlers.filter((handler) => !isRecorder(handler));
  return [
    ...invalidFiles(setUp, places),
    ...own.flatMap((handler) => faults(handler, setUp, places)),
    ...duplicates(own, setUp, places),
  ];
}
