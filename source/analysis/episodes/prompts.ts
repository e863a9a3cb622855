import {type Source} from '../../formats/entry.js';
import {type Session} from '../../session/model.js';
import {type FacetContext} from '../facet.js';
import {usedSkills, type UsedSkill} from '../skills/activations.js';
import {allRowsOf, promptedTurns} from '../turns.js';
import {PROMPT_CHARACTERS} from './keywords.js';

/** For what is decided when a report runs: the user's own class rules, and the router. */
export type TurnPrompt = {
  readonly turn: number;
  readonly text: string;
  readonly at?: number;
  readonly source: Pick<Source, 'file' | 'line'>;
  readonly isCommand?: boolean;
  readonly activations?: readonly UsedSkill[];
};

export const turnPrompts = (session: Session, {counts}: FacetContext): TurnPrompt[] =>
  promptedTurns(session)
    .filter(({prompt}) => counts(prompt))
    .map((turn) => {
      const {text, at, source, command} = turn.prompt;
      const used = usedSkills(allRowsOf(turn));
      return {
        turn: turn.prompt.turn,
        text: text.slice(0, PROMPT_CHARACTERS),
        at,
        source: {file: source.file, line: source.line},
        isCommand: command !== undefined || undefined,
        activations: used.length > 0 ? used : undefined,
      };
    });
