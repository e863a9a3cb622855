import {type Session} from '../session/model.js';
import {fingerprintOf} from './forks/relatives.js';
import {type Placed} from './selection.js';

export {holdingsOf, type Holdings} from './forks/holdings.js';
export {findRelatives, fingerprintOf} from './forks/relatives.js';
export {settleForks, type Ceded, type Settlement} from './forks/settle.js';
export {shareOf} from './forks/share.js';

/** All that choosing sessions and finding their copies needs. */
export function placementOf(session: Session): Placed & {readonly fingerprint: string} {
  const {id, client, configFolder, project, branch, startedAt, endedAt} = session;
  return {id, client, configFolder, project, branch, startedAt, endedAt, fingerprint: fingerprintOf(session)};
}
