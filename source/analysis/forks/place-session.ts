import {type Session} from '../../session/model.js';
import {type Placed} from '../selection.js';
import {fingerprintOf} from './relatives.js';

/** All that choosing sessions and finding their copies needs. */
export function placeSession(session: Session): Placed & {readonly fingerprint: string} {
  const {id, client, configFolder, project, branch, startedAt, endedAt} = session;
  return {id, client, configFolder, project, branch, startedAt, endedAt, fingerprint: fingerprintOf(session)};
}
