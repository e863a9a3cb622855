import {findSession, type Placed} from '../../analysis/selection.js';
import {type SearchOptions} from '../explorer.js';
import {type Layer} from '../layer.js';
import {type IndexedSession} from '../session-list.js';
import {type SearchedFile} from './candidates.js';
import {type FileLabels} from './documents.js';
import {FILTERS, rangeTest, type EntryView, type FilterTest} from './filters.js';
import {type Query} from './query.js';
import {type Vocabulary} from './vocabulary.js';

/** What a query's filters and the command line leave to search. */
export type Scope = {
  readonly sessions: ReadonlyMap<string, IndexedSession>;
  /** Those of these files, by id, that may hold hits. */
  readonly filesAmong: (ids: readonly number[]) => ReadonlyMap<number, SearchedFile>;
  readonly required: readonly string[];
  readonly forbidden: readonly string[];
  readonly needsAgentTypes: boolean;
  readonly accepts: (entry: EntryView) => boolean;
};

function negated({tag, session, file, entry}: FilterTest): Test {
  if (entry) return {entry: (view) => !entry(view)};
  return {forbiddenTag: tag, session: session && ((view) => !session(view)), file: file && ((view) => !file(view))};
}

/** From the files' own facts, which costs nothing: the main transcript knows the project best. */
function placed({id, files}: IndexedSession): Placed {
  const known = files.filter(({stored}) => stored.project !== undefined);
  const main = known.find(({file}) => file.sessionId && !file.agentId) ?? known[0];
  return {
    id,
    project: main?.stored.project,
    startedAt: files.reduce((at, {stored}) => Math.min(at, stored.startedAt ?? at), Infinity),
    endedAt: files.reduce((at, {stored}) => Math.max(at, stored.endedAt ?? at), -Infinity),
  };
}

type Test = FilterTest & {readonly forbiddenTag?: string};

function narrowed(
  {sessions: list, table}: Layer,
  tests: readonly Test[],
  id: string | undefined,
): Pick<Scope, 'sessions' | 'filesAmong'> {
  const all = [...list.byId().values()];
  const chosen = id === undefined ? all : [findSession(all, id)];
  const sessions = chosen.filter((session) => tests.every((test) => test.session?.(placed(session)) ?? true));
  const labelsByFile = tests.some(({file}) => file) ? table.labelsByFile() : undefined;
  const labelsOf = ({stored}: SearchedFile, name: keyof FileLabels): string[] =>
    labelsByFile?.get(stored.id)?.[name] ?? [];
  const files = new Map<number, SearchedFile>();
  for (const session of sessions) {
    const sessionLabels = (name: keyof FileLabels): string[] => session.files.flatMap((file) => labelsOf(file, name));
    for (const file of session.files) {
      const passes = tests.every(
        (test) => test.file?.({labels: (name) => labelsOf(file, name), sessionLabels}) ?? true,
      );
      if (passes) files.set(file.stored.id, file);
    }
  }
  return {sessions: new Map(sessions.map((session) => [session.id, session])), filesAmong: () => files};
}

/** Looks up only the files that have candidates. */
function everything({indexer, sessions, table}: Layer): Pick<Scope, 'sessions' | 'filesAmong'> {
  return {
    sessions: sessions.byId(),
    filesAmong(ids) {
      const paths = new Set(table.pathsOf(ids));
      table.load([...paths]);
      const files = new Map<number, SearchedFile>();
      for (const file of indexer.files) {
        const stored = paths.has(file.path) ? table.get(file.path) : undefined;
        if (stored) files.set(stored.id, {file, stored});
      }
      return files;
    },
  };
}

export function scopeOf(terms: Layer, query: Query, options: SearchOptions, words: Vocabulary): Scope {
  const tests: Test[] = query.filters.map(({name, value, isNegated}) => {
    const test: FilterTest = FILTERS[name](value, query.wanted.length > 0);
    return isNegated ? negated(test) : test;
  });
  if (options.project !== undefined) tests.push(FILTERS.project(options.project));
  if ((options.since ?? options.until) !== undefined) tests.push(rangeTest(options));
  const isNarrowed = options.session !== undefined || tests.some(({session, file}) => session ?? file);
  // A tool name that nothing has may be one that is still being typed.
  const expression = (tag: string | undefined): string[] => (tag ? [`"${tag}"${words.has(tag) ? '' : '*'}`] : []);
  return {
    ...(isNarrowed ? narrowed(terms, tests, options.session) : everything(terms)),
    required: tests.flatMap(({tag}) => expression(tag)),
    forbidden: tests.flatMap(({forbiddenTag}) => expression(forbiddenTag)),
    needsAgentTypes: query.filters.some(({name}) => name === 'agent'),
    accepts: (view) => tests.every(({entry}) => entry?.(view) ?? true),
  };
}
