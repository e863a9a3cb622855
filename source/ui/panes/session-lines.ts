import {stateWord, type Liveness} from '../../analysis/live/liveness.js';
import {projectName} from '../../analysis/selection.js';
import {type SessionSummary} from '../../analysis/summary.js';
import {dotted, formatCost, formatCount, plural} from '../../base/text/format.js';
import {safeLine, widthOf} from '../../base/text/terminal-text.js';
import {formatOf} from '../../formats/formats.js';
import {span, spread, type Line, type Span} from '../line.js';
import {formatAge} from './ages.js';

export type SessionLook = {
  readonly width: number;
  readonly now: number;
  /** What the heading above the session already says. */
  readonly groupedBy?: 'day' | 'repository';
  readonly namesClient: boolean;
};

/** The marks differ in shape, so that they can be told apart without colour. */
export const STATE_MARKS: Readonly<Record<Liveness['state'], Span>> = {
  waiting: span('◆', 'warning'),
  failed: span('✗', 'bad'),
  working: span('●', 'good'),
  idle: span('○', 'muted'),
};

export const repositoryName = ({repository, project}: SessionSummary): string =>
  safeLine(projectName(repository ?? project));

function titleLine(session: SessionSummary, {width, now, groupedBy, namesClient}: SessionLook, live?: Liveness): Line {
  const mark = live && STATE_MARKS[live.state];
  const client = namesClient && formatOf(session.client).title.split(' ')[0]!.toLowerCase();
  const notes = dotted(
    session.forkOf ? 'fork' : undefined,
    client,
    !live && groupedBy !== 'day' && formatAge(session.endedAt, now),
  );
  return spread(
    [span(mark ? `${mark.text} ` : '', mark?.tone), span(safeLine(session.title, width))],
    [span(session.unreadLines > 0 ? ' !' : '', 'warning'), span(notes && ` ${notes}`, 'muted')],
    width,
  );
}

/** The state and how long it has lasted, then the call or the question. */
function activityLine(live: Liveness, now: number): Line {
  const age = formatAge(live.since, now);
  const lasted = age === 'now' || age === '' ? '' : ` ${age}`;
  const tone = STATE_MARKS[live.state].tone;
  return [
    {text: `  ${stateWord(live)}${lasted}`, tone, isBold: live.state === 'waiting'},
    span(`  ${live.activity ?? live.waitingFor ?? ''}`),
  ];
}

/** Most important first: the last ones are dropped when the line is too long. */
function figuresOf(session: SessionSummary, live: Liveness | undefined): string[] {
  const {prompts, toolCalls, subagents, hookRuns} = session;
  const figures = live
    ? [
        live.subagents && plural(live.subagents.length, 'agent'),
        live.contextTokens && `${formatCount(live.contextTokens)} context`,
      ]
    : [
        plural(toolCalls, 'call'),
        prompts > 0 && plural(prompts, 'prompt'),
        subagents > 0 && plural(subagents, 'agent'),
        hookRuns > 0 && plural(hookRuns, 'hook run'),
      ];
  return figures.filter((figure) => typeof figure === 'string');
}

/** Below this width an ended session gives one figure beside its cost, so that the rows line up. */
const ROOMY_WIDTH = 56;

/** What does not fit is left out: a live session keeps its figures before its branch, and an ended one its branch. */
function placeLine(session: SessionSummary, {width, groupedBy}: SessionLook, live?: Liveness): Line {
  const repository = groupedBy === 'repository' ? '' : repositoryName(session);
  const branch = session.branch === 'HEAD' ? '' : safeLine(session.branch ?? '');
  const [short, long] = [`  ${repository}`, `  ${dotted(...new Set([repository, branch]))}`];
  const figures = figuresOf(session, live).slice(0, live || width >= ROOMY_WIDTH ? undefined : 1);
  const right = (): string => ` ${dotted(...figures, formatCost(session))}`;
  const fits = (place: string): boolean => widthOf(place) + right().length < width;
  while (figures.length > (live ? 1 : 0) && !fits(live ? short : long)) figures.pop();
  return spread([span(live && !fits(long) ? short : long, 'muted')], [span(right(), 'muted')], width);
}

export const sessionLines = (session: SessionSummary, look: SessionLook, live?: Liveness): Line[] => [
  titleLine(session, look, live),
  ...(live ? [activityLine(live, look.now)] : []),
  placeLine(session, look, live),
];
