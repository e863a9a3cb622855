import {type Body} from '../../entry.js';
import {type Provenance} from '../transcript-schemas.js';
import {peerMessages} from './peer.js';
import {localCommand, markedBodies, notice, taskNotification} from './user-text.js';

const PEER_ORIGINS = new Set(['peer', 'coordinator', 'channel', 'observer']);

/**
 * Who wrote the text of a user record or a queued command. The client's own labels, `origin` and `isMeta`, come
 * before the wording, which a person can paste and a release can change.
 */
export function spokenBodies(text: string, {origin, isMeta}: Provenance, uuid: string | undefined): Body[] {
  const kind = origin?.kind === 'unclassified' ? undefined : origin?.kind;
  const isPeer = PEER_ORIGINS.has(kind ?? '') || origin?.subkind === 'peer-send-message';
  if (isPeer) return peerMessages(text, origin?.name ?? origin?.from ?? origin?.server ?? undefined);
  if (kind === 'task-notification') return [taskNotification(text)];
  if (kind === 'human' && !isMeta) return localCommand(text, uuid) ?? [{kind: 'prompt', text}];

  const marked = markedBodies(text, uuid);
  const [first] = marked ?? [];
  const readsAsTyped = first?.kind === 'prompt' || (first?.kind === 'notice' && first.topic === 'command');
  if (marked && readsAsTyped && (kind || isMeta)) return [notice('system', first.text, kind ?? 'automatic')];
  if (marked) return marked;
  if (kind && kind !== 'human') return [notice('system', text, kind)];
  return [isMeta ? notice('injected', text, 'meta') : {kind: 'prompt', text}];
}
