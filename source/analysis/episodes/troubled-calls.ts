import {projectPath} from '../../base/project-path.js';
import {commandOf} from '../../formats/action.js';
import {type Source} from '../../formats/entry.js';
import {rowsOfKind} from '../../session/model.js';
import {type Firing} from '../hooks/hook-uses.js';
import {type PromptedTurn} from '../turns.js';
import {causesOf} from './error-causes.js';
import {errorExcerpt, hasFailed, pathsOf} from './turn-events.js';

/** A call or a hook run that the retrospective may speak of, kept so that its row can be opened. */
export type TroubledCall = {
  /** The error's cause, or the script that failed. */
  readonly topic: string;
  /** For the screen only: it is not masked. */
  readonly text: string;
  readonly at?: number;
  readonly agentId?: string;
  readonly source: Pick<Source, 'file' | 'line'>;
};

const TEXT_CHARACTERS = 120;
// A broken hook fails on every call, and a few of them show why.
const MOST_OF_A_TOPIC = 10;

export function troubledCalls({rows}: PromptedTurn, firings: readonly Firing[], project?: string): TroubledCall[] {
  const errors = rowsOfKind(rows, 'tool')
    .filter(({call}) => call.result?.isError)
    .flatMap(({call: {name, action, result}, at, source}): TroubledCall[] => {
      const text = `${name} ${
        commandOf(action) ??
        pathsOf(action)
          .map((path) => projectPath(path, project))
          .join(' ')
      }`;
      return causesOf(errorExcerpt(result!, action)).map((topic) => ({topic, text, at, source}));
    });
  const failures = firings
    .filter(({uses}) => uses.some(hasFailed))
    .flatMap(({name, uses, agentId}) =>
      uses.flatMap(({script, run}): TroubledCall[] => {
        if (!run || !hasFailed({run})) return [];
        const text = `${name} ${run.message || run.stderr || run.outcome}`;
        return [{topic: script, text, at: run.at, agentId, source: run.sources[0]}];
      }),
    );
  return [...Map.groupBy([...errors, ...failures], ({topic}) => topic).values()]
    .flatMap((own) => own.slice(0, MOST_OF_A_TOPIC))
    .map(({text, source: {file, line}, ...call}) => ({
      ...call,
      text: text.slice(0, TEXT_CHARACTERS),
      source: {file, line},
    }));
}
