import {type Session} from '../../session/model.js';
import {reconcile} from '../../session/reconcile.js';
import {type FacetContext} from '../facet.js';
import {isInRange, type Range} from '../selection.js';
import {hashOf, unpack} from './relatives.js';
import {type Ceded} from './settle.js';

type Share = {readonly session: Session; readonly counts: FacetContext['counts']};

/** A session as totals across sessions see it. Its copied responses stay in its usage, and `counts` rejects them. */
export function shareOf(session: Session, ceded: Ceded | undefined, range: Range): Share {
  const ids = new Set(ceded && unpack(ceded.ids));
  const isCeded = (id: string | undefined): boolean => ids.size > 0 && id !== undefined && ids.has(hashOf(id));
  const counts: Share['counts'] = ({uuid, messageId, at}) =>
    !isCeded(messageId ?? uuid) && isInRange(at ?? session.startedAt, range);
  if (!ceded) return {session, counts};
  const {logged, totals} = session.ledger ?? {logged: session.usage, totals: []};
  const copied = logged.filter(({messageId}) => isCeded(messageId));
  // A fork copies the calls that started subagents, and leaves their transcripts with the original.
  const forkedAt = ceded.copiedFrom?.at ?? -Infinity;
  const own = logged.filter(
    ({messageId, form, at = Infinity}) => !isCeded(messageId) && (form !== 'missing' || at > forkedAt),
  );
  const usage = [...copied, ...reconcile(own, totals, ceded.total)];
  return {session: {...session, usage, copiedFrom: ceded.copiedFrom}, counts};
}
