type Library = typeof import('../source/index.js');

/** The library's entry points, each as a program would first call it. */
export const LIBRARY_CALLS: Readonly<Record<string, (library: Library, paths: string[]) => unknown>> = {
  import: () => undefined,
  discover: ({discover}, paths) => discover(paths),
  EntryReader({discover, EntryReader}, paths) {
    const files = discover(paths).files.filter(({role}) => role !== 'spill');
    return files.map((file) => [...new EntryReader(file).read()].length);
  },
  walkSessions: ({walkSessions}, paths) => Array.from(walkSessions(paths), ({id}) => id),
  loadSessions: ({loadSessions}, paths) => loadSessions(paths),
  'openHistory().sessions': ({openHistory}, paths) => openHistory(paths).sessions(),
  usageReport: ({openHistory, usageReport}, paths) => usageReport(openHistory(paths), 'day'),
  hooksReport: ({openHistory, hooksReport}, paths) => hooksReport(openHistory(paths)),
  doctorReport: ({openHistory, doctorReport}, paths) => doctorReport(openHistory(paths)),
  skillsReport: ({openHistory, skillsReport}, paths) => skillsReport(openHistory(paths)),
};
