import {openHistory} from '../../source/analysis/memory-history.js';
import {describeError} from '../../source/base/input-error.js';
import {safeLine} from '../../source/base/text/terminal-text.js';
import {threadsOf, type Session} from '../../source/session/model.js';
import {type Explorer, type Hit, type Sources} from '../../source/store/explorer.js';

const hitsIn = (session: Session, query: string): Hit[] =>
  threadsOf(session).flatMap(({id: agentId, rows}) =>
    rows.flatMap(({kind, text, source}) => {
      const snippet = safeLine(text);
      const start = snippet.indexOf(query);
      const marks = [[start, start + query.length] as const];
      const {id: sessionId, title} = session;
      return start < 0 ? [] : [{sessionId, title, agentId, kind, snippet, marks, corrections: [], source}];
    }),
  );

/** An explorer with no thread and no index. It finds exact text, and reads the logs again when told to. */
export function fakeExplorer(sources: Sources = {paths: []}): Explorer & {readonly reread: () => void} {
  let history = openHistory(sources.paths, sources);
  const listeners = new Set<() => void>();
  const listen = (listener: () => void): (() => void) => {
    listeners.add(listener);
    listener();
    return () => listeners.delete(listener);
  };
  return {
    sessions: (selection) => history.sessions(selection),
    facet: (name, selection) => history.facet(name, selection),
    session: (id) => history.session(id),
    configuration: (project) => history.configuration(project),
    problems: () => history.problems(),
    async search(query, options) {
      const sessions = await Promise.all((await history.sessions(options)).map(({id}) => history.session(id)));
      return sessions.flatMap((session) => hitsIn(session, query));
    },
    watch: (listener) =>
      listen(async () => listener({sessions: await history.sessions(), problems: await history.problems()})),
    follow: (id, listener) =>
      listen(() =>
        history.session(id).then(
          (session) => listener({session, isWhole: true}),
          (error: unknown) => listener({error: describeError(error)}),
        ),
      ),
    close: async () => listeners.clear(),
    reread() {
      history = openHistory(sources.paths, sources);
      for (const listener of listeners) listener();
    },
  };
}
