import {type PromptSignal} from './episode.js';
import {type Correction} from './evidence.js';
import {type PromptWords} from './prompt-words.js';
import {isRedone, isUndone, sharedFiles} from './repeated-edits.js';
import {type TurnWork} from './turn-work.js';

/** A prompt, with the work before it and the work that it led to. */
export type SignalEvidence = {
  readonly prompt: PromptWords;
  readonly isRewind?: boolean;
  readonly before: TurnWork;
  readonly after: TurnWork;
};

/** How many of the weak signs of a fault make a correction. */
const FAULT_SIGNS = 2;

/** Whether a prompt that does not say so finds fault with the changes before it. */
function impliedCorrection({prompt, before, after}: SignalEvidence): Correction | undefined {
  const {cues, opening, pasted, request, length} = prompt;
  if (pasted) return pasted;
  const objects = cues.has('objection');
  if (opening.has('approval') && !objects && !cues.has('fault')) return undefined;
  const files = sharedFiles(before.changes, after.changes);
  if (files.some(isUndone) || (objects && after.shell.did('reverts'))) return 'reverted';
  // The words of a long prompt are those of a brief, which names faults and limits that are yet to come.
  const namesFault = length !== 'long' && cues.has('fault');
  const complains = length !== 'long' && objects && !namesFault;
  if (complains && files.some(isRedone)) return 'editedAgain';
  const faultSigns = [
    namesFault || (complains && !request && !prompt.isQuestion),
    namesFault && length === 'short' && !request,
    after.replies.says('diagnosis') || (after.replies.headline.has('fix') && request !== 'add'),
    files.length > 0,
  ];
  return faultSigns.filter(Boolean).length >= FAULT_SIGNS ? 'fault' : undefined;
}

/** Why a prompt is taken to correct the turn before it. One strong sign is enough; a weak one needs a second. */
export function correctionIn(evidence: SignalEvidence): Correction | undefined {
  const {prompt, isRewind, before, after} = evidence;
  const {cues, opening} = prompt;
  if (opening.has('harmless') || opening.has('continuation')) return undefined;
  if (isRewind && (before.calls > 0 || before.isFinished)) return 'rewind';
  const hasChanged = before.changed.size > 0 || before.shell.did('ships');
  // A bare "no", or one after a question that came with no change, only answers the agent.
  const isAnswer = prompt.isOneWord || (!hasChanged && before.replies.closingQuestion !== undefined);
  if (cues.has('correction') || cues.has('persists') || (opening.has('refusal') && !isAnswer))
    return hasChanged && after.shell.did('reverts') ? 'reverted' : 'corrected';
  if (after.replies.response.has('admission')) return 'admitted';
  return hasChanged ? impliedCorrection(evidence) : undefined;
}

/** What a prompt that is no correction says of the turn before it. */
export function reactionIn({cues, opening, request, isChoice, isQuestion}: PromptWords): PromptSignal {
  if (isChoice || cues.has('continuation')) return 'continuation';
  if (opening.has('questionWord')) return 'neutral';
  if (opening.has('approval')) return cues.has('objection') ? 'neutral' : 'approval';
  return opening.has('polite') || (request && !isQuestion) ? 'new_task' : 'neutral';
}
