import {sumOf} from '../base/collections.js';
import {threadsOf, type Session} from '../session/model.js';
import {tokenTotal} from '../session/usage.js';
import {type FacetContext} from './facet.js';
import {fingerprintOf} from './forks/relatives.js';
import {isInRange, oldestFirst, type Placed, type Range} from './selection.js';

export {holdingsOf, type Holdings} from './forks/holdings.js';
export {findRelatives, fingerprintOf} from './forks/relatives.js';
export {settleForks, type Ceded, type Settlement} from './forks/settle.js';
export {shareOf} from './forks/share.js';

/** All that choosing sessions and finding their copies needs. */
export function placementOf(session: Session): Placed & {readonly fingerprint: string} {
  const {id, client, configFolder, project, branch, startedAt, endedAt} = session;
  return {id, client, configFolder, project, branch, startedAt, endedAt, fingerprint: fingerprintOf(session)};
}

/** A copied record counts for the oldest session that has it; a copied usage, for the one with its final figures. */
export function countingRule(session: Session, relatives: readonly Session[], range: Range): FacetContext['counts'] {
  const ceded = new Set<string | undefined>();
  const totals = new Map(relatives.length > 0 ? session.usage.map((usage) => [usage.messageId, usage]) : []);
  for (const other of relatives) {
    const isOlder = oldestFirst(other, session) < 0;
    for (const {messageId, charges} of other.usage) {
      const lead = sumOf(charges, tokenTotal) - sumOf(totals.get(messageId)?.charges ?? [], tokenTotal);
      if (lead > 0 || (lead === 0 && isOlder)) ceded.add(messageId);
    }
    if (!isOlder) continue;
    for (const {rows} of threadsOf(other)) for (const {uuid} of rows) ceded.add(uuid);
    for (const {uuid} of other.hookRuns) ceded.add(uuid);
  }
  ceded.delete(undefined);
  ceded.delete('');
  return ({uuid, messageId, at}) => !ceded.has(messageId ?? uuid) && isInRange(at ?? session.startedAt, range);
}
