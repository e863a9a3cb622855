import path from 'node:path';
import {toMillis} from '../../base/files/fields.js';
import {namesUnder} from '../../base/files/folders.js';
import {asList, asString, isObject, readJsonFile, type JsonObject} from '../../base/files/json.js';
import {DAY_MS, localDay} from '../../base/time.js';
import {excerpt, sighting, type Sighting} from './finding.js';
import {type SetUp} from './set-up.js';
import {type SettingsPlaces} from './settings-places.js';
import {installedTest} from './skill-checks.js';

/** A skill's name in a JSON file, and the way to it. */
type Named = {readonly skill: unknown; readonly keys: ReadonlyArray<string | number>; readonly by: string};

const RULE_SECTIONS = ['patterns', 'directory_rules', 'bash_rules', 'research_rules'];
const NO_BLOCK_SEEN = {
  severity: 'info',
  cause:
    'No blocked Stop is among the sessions read since then, but a hook that enforces this list will block each one.',
} as const;

const fieldsOf = (value: unknown): JsonObject => (isObject(value) ? value : {});

const inBundles = ({bundles}: JsonObject): Named[] =>
  Object.entries(fieldsOf(bundles)).flatMap(([name, bundle]) =>
    ['skills', 'optional'].flatMap((list) =>
      asList(fieldsOf(bundle)[list]).map((skill, index) => ({
        skill,
        keys: ['bundles', name, list, index],
        by: 'A router bundle names',
      })),
    ),
  );

const inRules = (rules: JsonObject): Named[] =>
  RULE_SECTIONS.flatMap((section) =>
    asList(fieldsOf(rules[section])['mappings']).map((rule, index) => ({
      skill: fieldsOf(rule)['skill'],
      keys: [section, 'mappings', index, 'skill'],
      by: "A hook's rule file demands",
    })),
  );

const SKILL_FILES = new Map([
  ['skill-router-config.json', inBundles],
  ['code-skill-patterns.json', inRules],
]);

function missingSkills(home: string, setUp: SetUp, places: SettingsPlaces): Sighting[] {
  const isInstalled = installedTest(
    setUp,
    setUp.sessions.findLast(({value}) => value.skills.listed.length > 0)?.value.skills.listed,
  );
  const files = [
    ...[...SKILL_FILES.keys()].flatMap((name) => [path.join(home, name), path.join(home, 'skills', name)]),
    ...namesUnder(path.join(home, 'hooks')).map((parts) => path.join(home, 'hooks', ...parts)),
  ];
  return files.flatMap((file) => {
    const named = SKILL_FILES.get(path.basename(file))?.(fieldsOf(readJsonFile(file, []))) ?? [];
    return named.flatMap(({skill, keys, by}) => {
      if (typeof skill !== 'string' || !skill || isInstalled(skill)) return [];
      const evidence = {...places.ofValue(file, keys), note: keys.slice(0, -1).join('.')};
      return sighting('skill-missing', `${by} the skill "${skill}"`, [evidence]);
    });
  });
}

/** Tasks that hooks left for the agent, and that a Stop hook holds every turn open for. */
function staleTasks(home: string, {sessions}: SetUp, places: SettingsPlaces, now: number): Sighting[] {
  const file = path.join(home, 'cache', 'hook-todos.json');
  return asList(fieldsOf(readJsonFile(file, []))['todos']).flatMap((todo, index) => {
    const {content, status, createdBy, createdAt} = fieldsOf(todo);
    const since = toMillis(typeof createdAt === 'number' ? createdAt : asString(createdAt));
    if (status !== 'pending' || since === undefined || now - since <= DAY_MS) return [];
    const blocks = sessions.flatMap(({value: {lastStopBlock}}) =>
      (lastStopBlock?.at ?? 0) >= since ? lastStopBlock! : [],
    );
    const task = {
      ...places.ofValue(file, ['todos', index]),
      note: excerpt(`added by ${asString(createdBy) ?? 'a hook'}`),
    };
    const subject = `The task "${excerpt(asString(content))}" has been pending since ${localDay(since)}`;
    return sighting('task-stale', subject, [...blocks, task], blocks.length > 0 ? {} : NO_BLOCK_SEEN);
  });
}

/** Checks the files that a harness's own hooks keep beside the client's settings. */
export const harnessSightings = (setUp: SetUp, places: SettingsPlaces, now: number): Sighting[] =>
  (setUp.configuration.homes ?? []).flatMap((home) => [
    // Without the project's folder its skills are unknown.
    ...(setUp.localRoot || setUp.sessions.length === 0 ? missingSkills(home, setUp, places) : []),
    ...staleTasks(home, setUp, places, now),
  ]);
