import {type Source} from '../../formats/entry.js';
import {type HookRun} from '../../session/hooks/hook-run.js';
import {scriptName} from '../../session/hooks/script-name.js';
import {rowsOfKind, type Row, type Session} from '../../session/model.js';
import {type FacetContext} from '../facet.js';
import {allRowsOf, isModelWork, turnsOf} from '../turns.js';
import {usedSkills, type UsedSkill} from './activations.js';
import {recommendedIn, type Recommended} from './recommended.js';

/** What hooks recommended in one turn, and what the turn activated. */
export type AdvisedTurn = {
  readonly advice: ReadonlyArray<Recommended & {readonly hook: string}>;
  readonly activations: readonly UsedSkill[];
  readonly turn: number;
  readonly at?: number;
  readonly source: Pick<Source, 'file' | 'line'>;
};

const hookRowsOf = (rows: readonly Row[]): Array<Row<'hook'>> =>
  rowsOfKind(
    rows.flatMap((row) => (row.children.length > 0 ? [row, ...row.children] : row)),
    'hook',
  );

/** The turns in which a hook's injected text or message recommends a skill. */
export function adviceOf(session: Session, {counts}: FacetContext): AdvisedTurn[] {
  const known = new Map<string, Recommended[]>();
  const skillsIn = ({context = '', message = ''}: HookRun): Recommended[] => {
    const text = message ? `${context}\n${message}` : context;
    return known.getOrInsertComputed(text, () => recommendedIn(text));
  };
  if (session.hookRuns.every((run) => skillsIn(run).length === 0)) return [];
  const adviceIn = ({run}: Row<'hook'>): AdvisedTurn['advice'] =>
    skillsIn(run).map((skill) => ({
      ...skill,
      hook: run.command === undefined ? run.name : scriptName(run.command, session.project),
    }));
  let carried: Array<Row<'hook'>> = [];
  return turnsOf(session).flatMap((turn): AdvisedTurn[] => {
    const rows = allRowsOf(turn);
    // What is said at a session's start or resume, after the turn's work, is meant for the next turn.
    const idle = turn.rows.slice(turn.rows.findLastIndex(isModelWork) + 1);
    const early = new Set(hookRowsOf(idle).filter(({run}) => run.event === 'SessionStart'));
    const advisers = [...carried, ...hookRowsOf(rows).filter((row) => !early.has(row))];
    carried = [...early];
    const advice = advisers.flatMap(adviceIn);
    if (advice.length === 0 || !turn.prompt || !counts(turn.prompt)) return [];
    const {at, source} = advisers.find((row) => adviceIn(row).length > 0)!;
    const distinct = new Map(advice.map((own) => [`${own.hook} ${own.skill}`, own]));
    return [
      {
        advice: [...distinct.values()],
        activations: usedSkills(rows),
        turn: turn.number,
        at,
        source: {file: source.file, line: source.line},
      },
    ];
  });
}
