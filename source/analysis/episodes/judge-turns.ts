import {type PromptedTurn} from '../turns.js';
import {type ClassEvidence} from './class-signs.js';
import {classOf} from './classify.js';
import {type PromptSignal} from './episode.js';
import {type Correction} from './evidence.js';
import {promptWords} from './prompt-words.js';
import {correctionIn, reactionIn} from './signal.js';
import {turnWorkOf} from './turn-work.js';

export type Judgement = {
  readonly taskClass: string;
  readonly signal: PromptSignal;
  /** Why the signal is `correction`. */
  readonly correction?: Correction;
};

/** The class and the prompt signal of each of a session's turns. Each is judged beside the turn before it. */
export function judgeTurns(turns: readonly PromptedTurn[]): Judgement[] {
  let previous: ClassEvidence['previous'];
  return turns.map((turn) => {
    const {text, command, isRewind} = turn.prompt;
    const [prompt, work] = [promptWords(text, command), turnWorkOf(turn)];
    const before = command === undefined ? previous?.work : undefined;
    const correction = before && correctionIn({prompt, isRewind, before, after: work});
    const signal = correction ? 'correction' : before ? reactionIn(prompt) : 'new_task';
    const hasOwnTask = prompt.isQuestion || (prompt.request !== undefined && prompt.request !== 'change');
    const isFollowUp = !hasOwnTask && (signal === 'neutral' ? prompt.length === 'short' : signal !== 'new_task');
    const taskClass = classOf({prompt, work, isFollowUp, previous});
    // A question on the side does not end a planning conversation.
    const isAside = taskClass === 'question' && previous?.taskClass === 'planning';
    const request = isFollowUp ? previous?.request : prompt.request;
    previous = {taskClass: isAside ? 'planning' : taskClass, work, request};
    return {taskClass, signal, correction};
  });
}
