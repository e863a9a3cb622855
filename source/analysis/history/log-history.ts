import path from 'node:path';
import {sumOf} from '../../base/collections.js';
import {type Problem} from '../../base/input-error.js';
import {type Configuration} from '../../formats/configuration.js';
import {type LogFile} from '../../formats/log-file.js';
import {priceProblems, pricesStamp} from '../../formats/prices/user-prices.js';
import {type Session} from '../../session/model.js';
import {SessionList, type ListedSession, type Sources} from '../../session/session-list.js';
import {facetOf, type FacetName, type FacetValue} from '../facets.js';
import {findRelatives} from '../forks/relatives.js';
import {settleForks} from '../forks/settle.js';
import {shareOf} from '../forks/share.js';
import {type History, type SessionFacet, type SettingsOrigin} from '../history.js';
import {withRepositories} from '../repositories.js';
import {findSession, isInRange, newestFirst, oldestFirst, select, type Selection} from '../selection.js';
import {type SessionSummary} from '../summary.js';
import {type Backend} from './backend.js';
import {FacetStore, type Need, type Request} from './facet-store.js';
import {addFiles} from './file-listing.js';
import {Settings} from './settings.js';

type Placement = FacetValue<'placement'>;
type Choice = (session: ListedSession) => boolean;

const QUICKLY_READ_BYTES = 16 * 2 ** 20;
const EVERY: Choice = () => true;
const isPresent = <Value>(value: Value | null | undefined): value is Value => Boolean(value);

/** In place, and once for each project: copying 20,000 placements would be a tenth of a report. */
function setRepositories(placements: Placement[]): Placement[] {
  const projects = [...Map.groupBy(placements, ({project}) => project)].map(([project, members]) => {
    const {branch} = members.find(({branch}) => branch && branch !== 'HEAD') ?? {};
    return {project, branch, members};
  });
  for (const {repository, members} of withRepositories(projects)) {
    for (const member of members as Array<{repository?: string}>) member.repository = repository;
  }
  return placements;
}

/** The one implementation of `History`. Its backend decides where values are kept and on which threads they are made. */
export class LogHistory implements History {
  readonly facets: FacetStore;
  settings: Settings;
  /** Promises that only token counts will be asked for, which can be read several times sooner. */
  isForUsage = false;
  readonly #sources: Sources;
  readonly #backend: Backend;
  #list: Promise<SessionList> | undefined;
  /** Hook logs are added one lot after another, so that no question sees half of them. */
  #attached: Promise<unknown> = Promise.resolve();

  constructor(sources: Sources, backend: Backend) {
    this.#sources = sources;
    this.#backend = backend;
    this.settings = new Settings(sources);
    this.facets = new FacetStore(backend, this.settings);
  }

  refresh(): void {
    this.#list = undefined;
    this.facets.reset((this.settings = new Settings(this.#sources)));
  }

  /** The sessions' files as they were at the first question since the last `refresh`. */
  list(onFound?: (files: readonly LogFile[]) => Promise<void>): Promise<SessionList> {
    return (this.#list ??= (async () => {
      // Facets hold local days and dollars.
      const zone = [0, 6].map((month) => new Date(2026, month).getTimezoneOffset());
      const list = new SessionList(this.#sources, `${zone} ${pricesStamp()}`);
      const files = list.findLogs();
      await onFound?.(files);
      await addFiles(list, files, this.#backend);
      await this.#attachHookLogs(list, this.facets.kept('placement', [...list.byId.keys()]));
      return list;
    })());
  }

  /** Where and when the chosen sessions ran. This is the step that reads whatever has changed. */
  async placements(isChosen = EVERY, need: Need = {}): Promise<Placement[]> {
    const list = await this.list();
    for (;;) {
      const requests = [...list.byId.values()].filter(isChosen).map((session) => ({session}));
      const next = ['holdings' as const, ...(need.next ?? [])];
      const placements = await this.facets.values('placement', requests, {...need, next});
      // Reading reveals projects. If one of them keeps a hook log, the sessions in that log are read again with it.
      if (!(await this.#attachHookLogs(list, placements))) return setRepositories(placements.filter(isPresent));
    }
  }

  /** A facet of whole sessions, with no regard to forks, for a facet that uses no settings. */
  async own<Name extends FacetName>(
    name: Name,
    ids: readonly string[],
    need?: Need,
  ): Promise<Array<FacetValue<Name> | null>> {
    const {byId} = await this.list();
    const sessions = ids.map((id) => byId.get(id));
    const values = await this.facets.values(
      name,
      sessions.filter(isPresent).map((session) => ({session})),
      need,
    );
    let index = 0;
    return sessions.map((session) => (session ? values[index++]! : null));
  }

  async sessions(selection: Selection = {}, isChosen = EVERY): Promise<SessionSummary[]> {
    const placements = await this.placements(isChosen, {next: ['summary']});
    const forks = await this.#forks(placements);
    const selected = select(placements, selection).sort(newestFirst);
    const summaries = await this.own(
      'summary',
      selected.map(({id}) => id),
    );
    return selected.flatMap(({id, repository}, index) => {
      const summary = summaries[index];
      return summary ? {...summary, repository, forkOf: forks.get(id)?.forkOf ?? summary.forkOf} : [];
    });
  }

  async facet<Name extends FacetName>(name: Name, selection: Selection = {}): Promise<Array<SessionFacet<Name>>> {
    const {session: prefix, since, until} = selection;
    const {usesConfiguration} = facetOf(name);
    const maySkim = this.isForUsage && name === 'usage';
    const placements = await this.placements(({id}) => id.startsWith(prefix ?? ''), {
      next: [name],
      maySkim,
    });
    const forks = await this.#forks(prefix === undefined ? placements : [], {maySkim});
    const {byId} = await this.list();
    const selected = select(placements, selection)
      .filter(({id}) => byId.has(id))
      .sort(oldestFirst);
    const configurations = usesConfiguration ? await this.#configurationsOf(selected) : [];
    const requests = selected.map(({id, startedAt, endedAt}, index): Request => ({
      session: byId.get(id)!,
      ceded: forks.get(id)?.ceded,
      range: isInRange(startedAt, selection) && isInRange(endedAt, selection) ? undefined : {since, until},
      configuration: configurations[index],
      endedAt,
    }));
    const values = await this.facets.values(name, requests, {maySkim});
    return selected.flatMap(({id, project, repository, branch, client, configFolder, startedAt, endedAt}, index) => {
      const value = values[index] as FacetValue<Name> | null;
      if (value === null) return [];
      return {sessionId: id, project, repository, branch, client, configFolder, startedAt, endedAt, value};
    });
  }

  /** The files of the session that has this id or unique prefix. */
  async find(prefix: string): Promise<ListedSession> {
    const list = await this.list();
    const matching = [...list.byId.values()].filter(({id}) => id.startsWith(prefix));
    // Files that hold no session must not make a prefix ambiguous.
    const candidates = matching.length > 1 ? await this.placements(({id}) => id.startsWith(prefix)) : matching;
    return list.byId.get(findSession<{id: string}>(candidates, prefix).id)!;
  }

  async session(prefix: string): Promise<Session> {
    const [{missingSession, SessionReader}, list] = await Promise.all([
      import('../../session/session-reader.js'),
      this.list(),
    ]);
    const {id, parts} = await this.find(prefix);
    const reader = new SessionReader(id).read(parts);
    await this.#attachHookLogs(list, [reader.session]);
    const {session, problems} = reader.read(list.byId.get(id)!.parts);
    if (!session) throw missingSession(id, problems);
    list.addProblems(problems);
    const {withOrigins} = await import('./origins.js');
    const placements = await this.#placementsAround(session);
    const forks = await this.#forks(placements);
    const places = new Map(placements.map((place) => [place.id, {...place, ...forks.get(place.id)}]));
    const read = async (other: string): Promise<Session | undefined> =>
      new SessionReader(other).read(list.byId.get(other)?.parts ?? []).session;
    const ceded = forks.get(id)?.ceded;
    const share = ceded && shareOf(session, ceded, {});
    return withOrigins(
      {...session, ownUsage: share?.session.usage.filter(share.counts)},
      (other) => places.get(other),
      read,
    );
  }

  configuration(project: string | undefined, origin?: SettingsOrigin): Promise<Configuration> {
    return this.settings.of(project, origin);
  }

  async problems(): Promise<Problem[]> {
    return [...(await this.logProblems()), ...this.settings.problems, ...priceProblems()];
  }

  async logProblems(): Promise<Problem[]> {
    const list = await this.list();
    const all = [...list.problems, ...this.facets.problems(list.byId)];
    return [...new Map(all.map((problem) => [problem.file + problem.message, problem])).values()];
  }

  /** The sessions among which to look for one's origin: all, unless that means waiting for much to be read. */
  async #placementsAround({id, subagents, copiedFrom}: Session): Promise<Placement[]> {
    const {byId} = await this.list();
    const unread = new Set(this.facets.unread([...byId.values()]));
    if (sumOf(unread, ({bytes}) => bytes) <= QUICKLY_READ_BYTES) return this.placements();
    const foldersOf = ({parts}: ListedSession): string[] => parts.map(({file}) => path.dirname(file.path));
    // A fork lies beside its origin, which then has the logs of the subagents that it lacks.
    const lacksOrigin = !copiedFrom && subagents.some(({evidence}) => evidence === 'none');
    const near = new Set(lacksOrigin ? foldersOf(byId.get(id)!) : []);
    return this.placements((other) => !unread.has(other) || foldersOf(other).some((folder) => near.has(folder)));
  }

  async #configurationsOf(placements: readonly Placement[]): Promise<Configuration[]> {
    const readings = placements.map((placement) => this.settings.of(placement.project, placement));
    const distinct = [...new Set(readings)];
    const read = new Map((await Promise.all(distinct)).map((configuration, index) => [distinct[index], configuration]));
    return readings.map((reading) => read.get(reading)!);
  }

  async #forks(placements: readonly Placement[], need?: Need): Promise<ReturnType<typeof settleForks>> {
    const related = [...findRelatives(placements.map(({fingerprint}) => fingerprint)).keys()];
    const holdings = await this.own(
      'holdings',
      related.map((index) => placements[index]!.id),
      {...need, isNarrow: true},
    );
    return settleForks(holdings.filter(isPresent));
  }

  /** Returns whether any were found. */
  async #attachHookLogs(
    list: SessionList,
    sessions: ReadonlyArray<{project?: string} | null | undefined>,
  ): Promise<boolean> {
    const files: LogFile[] = list.findHookLogs(sessions.map((session) => session?.project));
    const add = (): Promise<void> => addFiles(list, files, this.#backend);
    if (files.length > 0) this.#attached = this.#attached.then(add, add);
    await this.#attached;
    return files.length > 0;
  }
}
