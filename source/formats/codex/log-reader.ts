import {isObject, type JsonObject} from '../../base/files/json.js';
import {type Classifier, type LogReader} from '../format.js';
import {field, optional} from '../input-fields.js';
import {RolloutClassifier} from './classifier.js';
import {TITLE_RANKS} from './events.js';
import {type Memory} from './memory.js';
import {place} from './place.js';
import {usageSkimmer} from './skimmer.js';
import {metaOf} from './thread.js';

const isRolloutRecord = (record: JsonObject): boolean =>
  metaOf(record) !== undefined ||
  (isObject(record['payload']) && ['response_item', 'event_msg', 'turn_context'].includes(field(record, 'type')));

/** Each line of `session_index.jsonl` names a thread. */
const titlesClassifier: Classifier = {
  state: undefined,
  classify(record) {
    const [session, text] = [optional(record, 'id'), optional(record, 'thread_name')];
    return session && text ? [{kind: 'title', session, text, rank: TITLE_RANKS.index}] : [];
  },
};

export const codexReader: LogReader = {
  recognises: isRolloutRecord,
  trustInName: () => 'proof',
  place,
  classifier: (file, state) =>
    file.isSupplement ? titlesClassifier : new RolloutClassifier(file, state as Memory | undefined),
  joinsRecords: true,
  skimsProject: true,
  skimmer: (depth) => (depth === 'usage' ? usageSkimmer : undefined),
};
