import {type LogHistory} from '../../analysis/history/log-history.js';
import {select} from '../../analysis/selection.js';
import {type LogFile} from '../../formats/log-file.js';
import {type ListedSession} from '../../session/session-list.js';
import {type Database} from '../database.js';
import {type SearchOptions} from '../explorer.js';
import {FILTERS, rangeTest, type EntryView, type FileView, type FilterTest} from './filters.js';
import {type Query} from './query.js';
import {indexedTexts, textStates} from './text-table.js';
import {type IndexedWords} from './vocabulary.js';

/** What a query's filters and the command line leave to search. */
export type Scope = {
  readonly sessions: ReadonlyMap<string, ListedSession>;
  /** Nothing for a file that can hold no hit. */
  readonly fileOf: (sessionId: string, path: string) => LogFile | undefined;
  /** FTS5 expressions. */
  readonly required: readonly string[];
  readonly forbidden: readonly string[];
  readonly needsAgentTypes: boolean;
  /** Nothing for an entry that the filters leave out. */
  readonly accept: (sessionId: string, entry: Omit<EntryView, keyof FileView>) => {readonly shown?: string} | undefined;
};

type Test = Omit<FilterTest, 'tag'> & {readonly tags?: readonly string[]; readonly forbiddenTag?: string};

function negated({tag, session, file, entry}: FilterTest): Test {
  if (entry) return {entry: (view) => !entry(view)};
  return {forbiddenTag: tag, session: session && ((view) => !session(view)), file: file && ((view) => !file(view))};
}

function anyOf<View>(
  checks: ReadonlyArray<((view: View) => boolean) | undefined>,
): ((view: View) => boolean) | undefined {
  return checks.every(Boolean) ? (view) => checks.some((check) => check!(view)) : undefined;
}

const either = (tests: readonly FilterTest[]): Test => ({
  tags: tests.every(({tag}) => tag) ? tests.map(({tag}) => tag!) : undefined,
  session: anyOf(tests.map(({session}) => session)),
  file: anyOf(tests.map(({file}) => file)),
  entry: anyOf(tests.map(({entry}) => entry)),
  shown: (view) => tests.map(({shown}) => shown?.(view)).find(Boolean),
});

/** Filters of one name are alternatives. Different names, and exclusions, must all hold. */
function testsOf({filters, wanted}: Query, {since, until}: SearchOptions): Test[] {
  const all = filters.map(({name, value, isNegated}) => {
    const test: FilterTest = FILTERS[name](value, wanted.length > 0);
    return {name, isNegated, test};
  });
  const alike = Map.groupBy(
    all.filter(({isNegated}) => !isNegated),
    ({name}) => name,
  );
  return [
    ...[...alike.values()].map((group) => either(group.map(({test}) => test))),
    ...all.filter(({isNegated}) => isNegated).map(({test}) => negated(test)),
    ...((since ?? until) === undefined ? [] : [rangeTest({since, until})]),
  ];
}

async function chosenSessions(
  history: LogHistory,
  database: Database,
  tests: readonly Test[],
  {project, repository, client, session, since, until}: SearchOptions,
): Promise<ReadonlyMap<string, ListedSession>> {
  const {byId} = await history.list();
  if ((project ?? repository ?? client ?? session) === undefined && !tests.some((test) => test.session)) return byId;
  const texts = indexedTexts(database);
  const placements = await history.placements(({id}) => texts.has(id));
  const chosen = select(placements, {project, repository, client, session, since, until}).filter((placed) =>
    tests.every((test) => test.session?.(placed) ?? true),
  );
  return new Map(chosen.flatMap(({id}) => (byId.has(id) ? [[id, byId.get(id)!]] : [])));
}

export async function scopeOf(
  {history, database, words}: {history: LogHistory; database: Database; words: IndexedWords},
  query: Query,
  options: SearchOptions,
): Promise<Scope> {
  const tests = testsOf(query, options);
  const sessions = await chosenSessions(history, database, tests, options);
  const needsLabels = query.filters.some(({name, value}) => 'file' in FILTERS[name](value, true));
  const states = textStates(database, needsLabels ? [...sessions.keys()] : []);
  const viewOf = (sessionId: string, path: string): FileView => {
    const files = states.get(sessionId)?.files ?? {};
    return {
      labels: (name) => files[path]?.labels?.[name] ?? [],
      sessionLabels: (name) => Object.values(files).flatMap(({labels}) => labels?.[name] ?? []),
    };
  };
  const filesBySession = new Map<string, Map<string, LogFile>>();
  const filesOf = ({id, parts}: ListedSession): Map<string, LogFile> =>
    filesBySession.getOrInsertComputed(id, () => new Map(parts.map(({file}) => [file.path, file])));
  // A tool name that nothing has may be one that is still being typed.
  const term = (tag: string): string => `"${tag}"${tag.startsWith('¤t') && !words.has(tag) ? '*' : ''}`;
  return {
    sessions,
    fileOf(sessionId, path) {
      const session = sessions.get(sessionId);
      const passes = session && tests.every(({file}) => file?.(viewOf(sessionId, path)) ?? true);
      return passes ? filesOf(session).get(path) : undefined;
    },
    required: tests.flatMap(({tags}) => (tags ? `(${tags.map(term).join(' OR ')})` : [])),
    forbidden: tests.flatMap(({forbiddenTag}) => (forbiddenTag ? term(forbiddenTag) : [])),
    needsAgentTypes: query.filters.some(({name}) => name === 'agent'),
    accept(sessionId, found) {
      const view = {...found, ...viewOf(sessionId, found.entry.file)};
      if (!tests.every(({entry}) => entry?.(view) ?? true)) return undefined;
      return {shown: tests.map(({shown}) => shown?.(view)).find(Boolean)};
    },
  };
}
