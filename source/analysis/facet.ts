import {type Configuration} from '../formats/configuration.js';
import {type Session} from '../session/model.js';

/** A row, a hook run or a usage. */
export type Countable = {readonly uuid?: string; readonly messageId?: string; readonly at?: number};

export type FacetContext = {
  /** Empty unless the facet says that it `usesConfiguration`. */
  readonly configuration: Configuration;
  /** False for a record outside the range, or one that was copied from another session. */
  readonly counts: (item: Countable) => boolean;
};

/** What one report needs from one session: small, plain JSON, and a pure function of the session and the context. */
export type Facet = {
  /** It may use the handlers and `localRoot`, and of a handler's `modifiedAt` only whether the session ended before. */
  readonly usesConfiguration?: boolean;
  /** Computed only when it is asked for, which reads the session again. For values that are large or seldom wanted. */
  readonly isLazy?: boolean;
  readonly load: () => Promise<(session: Session, context: FacetContext) => unknown>;
};
