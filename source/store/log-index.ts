import {type FacetName, type FacetValue} from '../analysis/facets.js';
import {type SessionFacet} from '../analysis/history.js';
import {findSession, type Selection} from '../analysis/selection.js';
import {type SessionSummary} from '../analysis/summary.js';
import {type Problem} from '../base/input-error.js';
import {type ConfigurationReader} from '../formats/claude/settings/reader.js';
import {type Configuration} from '../formats/configuration.js';
import {type Database} from './database.js';
import {type Hit, type SearchOptions, type Sources} from './explorer.js';
import {type JobPool} from './job-pool.js';
import {openLayer, type Layer} from './layer.js';
import {type Searcher} from './search/searcher.js';
import {type IndexedSession} from './session-list.js';

/** The index of one set of sources on one database. It answers from whatever has been read so far. */
export class LogIndex {
  readonly database: Database;
  readonly usage: Layer;
  readonly outline: Layer;
  readonly terms: Layer;
  /** Makes sure that these sessions of the terms layer are in the outline layer, for a caller that has not built it. */
  prepareOutlines: ((sessions: readonly IndexedSession[]) => Promise<void>) | undefined;
  /** What was wrong with the settings that have been asked for. */
  readonly settingsProblems = new Map<string, Problem>();
  readonly #sources: Sources;
  #searcher: Promise<Searcher> | undefined;
  #settings: Promise<ConfigurationReader> | undefined;

  constructor(database: Database, pool: JobPool, sources: Sources) {
    this.database = database;
    this.usage = openLayer('usage', database, pool, sources);
    this.outline = openLayer('outline', database, pool, sources);
    this.terms = openLayer('terms', database, pool, sources);
    this.#sources = sources;
  }

  summaries(sessions: readonly IndexedSession[]): Promise<SessionSummary[]> {
    return this.outline.facets.own('summary', sessions, ['placement', 'usage']);
  }

  facet<Name extends FacetName>(
    name: Name,
    selection: Selection = {},
    {facets, sessions} = this.outline,
  ): Promise<Array<SessionFacet<Name>>> {
    return facets.shares(name, sessions.byId(), selection, (project) => this.configuration(project));
  }

  /** A facet of the sessions that search hits are in, by session id. */
  async describe<Name extends FacetName>(
    name: Name,
    sessions: readonly IndexedSession[],
  ): Promise<Map<string, FacetValue<Name>>> {
    await this.prepareOutlines?.(sessions);
    const outlined = sessions.flatMap(({id}) => this.outline.sessions.byId().get(id) ?? []);
    const values = await this.outline.facets.own(name, outlined);
    return new Map(outlined.map(({id}, index) => [id, values[index]!]));
  }

  find(id: string): IndexedSession {
    return findSession([...this.outline.sessions.byId().values()], id);
  }

  async configuration(project: string | undefined): Promise<Configuration> {
    this.#settings ??= import('../formats/claude/settings/reader.js').then(
      ({ConfigurationReader}) => new ConfigurationReader(this.#sources),
    );
    const configuration = await (await this.#settings).forProject(project);
    for (const problem of configuration.problems) this.settingsProblems.set(problem.file + problem.message, problem);
    return configuration;
  }

  /** Makes the next question read the settings files again. */
  forgetSettings(): void {
    this.#settings = undefined;
  }

  async search(query: string, options: SearchOptions = {}): Promise<Hit[]> {
    this.#searcher ??= import('./search/searcher.js').then(({Searcher}) => new Searcher(this.terms, this));
    return (await this.#searcher).search(query, options);
  }
}
