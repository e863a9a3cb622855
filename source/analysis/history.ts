import {type Problem} from '../base/input-error.js';
import {type Configuration} from '../formats/configuration.js';
import {type Client} from '../formats/entry.js';
import {type Session} from '../session/model.js';
import {type FacetName, type FacetValue} from './facets.js';
import {type Placed, type Selection} from './selection.js';
import {type SessionSummary} from './summary.js';

export type SessionFacet<Name extends FacetName> = Omit<Placed, 'id'> & {
  readonly sessionId: string;
  readonly value: FacetValue<Name>;
};

/** Whose settings a session ran with. A session, its summary or a `SessionFacet` will do. */
export type SettingsOrigin = {readonly client?: Client; readonly configFolder?: string};

/** A set of logs that reports ask questions of. */
export type History = {
  /** Newest first, those with no prompt included. A session that overlaps the range is listed whole. */
  sessions(selection?: Selection): Promise<SessionSummary[]>;
  /** Each selected session's share of a total, oldest first: only records in the range, and a copied record once. */
  facet<Name extends FacetName>(name: Name, selection?: Selection): Promise<Array<SessionFacet<Name>>>;
  /** One session with all its text, by its id or a unique prefix. */
  session(id: string): Promise<Session>;
  /** Today's settings for a project; with no project, those that apply everywhere. */
  configuration(project: string | undefined, origin?: SettingsOrigin): Promise<Configuration>;
  /** Files that could not be read, or were passed over. */
  problems(): Promise<Problem[]>;
};

export type RefreshableHistory = History & {
  /** Makes the next question look at the logs and settings again. Only sessions that have changed are then read. */
  refresh(): void;
};
