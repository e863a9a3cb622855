import {sumOf} from '../../base/collections.js';
import {tokenTotal} from '../../formats/charge.js';
import {type ClientTotal} from '../../session/client-totals.js';
import {threadsOf, type Session} from '../../session/model.js';
import {hashOf, pack} from './relatives.js';

/** What a session holds that another may have copied. Forks are told from originals by this alone, with no log read. */
export type Holdings = {
  readonly id: string;
  readonly files: readonly string[];
  readonly copiedFrom?: Session['copiedFrom'];
  /** Packed hashes of the ids of its rows and hook runs. */
  readonly records: string;
  /** Three packed numbers for each logged usage: the hash of its id, its tokens, and its time or 0. */
  readonly responses: string;
  readonly totals: ReadonlyArray<Omit<ClientTotal, 'until' | 'isForked' | 'source'>>;
};

export function holdingsOf(session: Session): Holdings {
  const {id, files, copiedFrom, ledger} = session;
  const records: number[] = [];
  for (const items of [...threadsOf(session).map(({rows}) => rows), session.hookRuns]) {
    for (const {uuid} of items) if (uuid) records.push(hashOf(uuid));
  }
  const responses: number[] = [];
  for (const {messageId, charges, at = 0} of ledger?.logged ?? session.usage)
    responses.push(hashOf(messageId), sumOf(charges, tokenTotal), at);
  const totals = (ledger?.totals ?? []).map(({until: _until, isForked: _isForked, source: _source, ...total}) => total);
  return {id, files, copiedFrom, records: pack(records), responses: pack(responses), totals};
}
