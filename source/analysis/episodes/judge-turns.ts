import {type PromptedTurn} from '../turns.js';
import {classOf, type ClassEvidence} from './classify.js';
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

/** A prompt this short, with no verb of its own, is an answer to the agent. */
const ANSWER_WORDS = 12;

/** The class and the prompt signal of each of a session's turns. Each is judged beside the turn before it. */
export function judgeTurns(turns: readonly PromptedTurn[]): Judgement[] {
  let previous: ClassEvidence['previous'];
  return turns.map((turn) => {
    const {text, command, isRewind} = turn.prompt;
    const [prompt, work] = [promptWords(text), turnWorkOf(turn)];
    const before = command === undefined ? previous?.work : undefined;
    const correction = before && correctionIn({prompt, isRewind, before, after: work});
    const signal = correction ? 'correction' : before ? reactionIn(prompt) : 'new_task';
    const isFollowUp = signal === 'neutral' ? prompt.count <= ANSWER_WORDS : signal !== 'new_task';
    const taskClass = classOf({prompt, command, work, isFollowUp, previous});
    // A question on the side does not end a planning conversation.
    const isAside = taskClass === 'question' && previous?.taskClass === 'planning';
    previous = {taskClass: isAside ? 'planning' : taskClass, work};
    return {taskClass, signal, correction};
  });
}
