import {repositoryOf} from '../../analysis/repositories.js';
import {projectName} from '../../analysis/selection.js';
import {dotted, plural} from '../../base/text/format.js';
import {safeLine, widthOf} from '../../base/text/terminal-text.js';
import {type Hit} from '../../store/explorer.js';
import {bold, span, spread, type Line, type Tone} from '../line.js';
import {EMPTY_LIST, type List} from '../state/list.js';
import {screenFor} from '../state/screens.js';
import {type Screen, type State} from '../state/state.js';
import {formatAge} from './ages.js';
import {failed, progressText, rememberLast, rememberLines, type Content} from './content.js';
import {withMarks} from './marks.js';
import {scopeName} from './scope-name.js';

export const MOST_HITS = 50;

const KIND_TONES: Partial<Record<Hit['kind'], Tone>> = {prompt: 'user', tool: 'tool', hook: 'hook', event: 'hook'};

const SYNTAX = [
  ['refund rounding', 'all the words; typos are forgiven'],
  ['"exact phrase"  -word', 'a phrase; leave a word out'],
  ['project:shop  branch:main', 'where it was'],
  ['file:cart.ts  commit:1a2b  pr:46', 'the sessions that changed or made it'],
  ['session:4f1c  client:codex', 'one session; one client'],
  ['tool:Bash  hook:guard', 'a tool or a hook'],
  ['skill:  agent:  model:', 'who did it'],
  ['is:error  is:prompt', 'only what failed; only what you typed'],
  ['since:3d  until:2026-05-01', 'when it was'],
] as const;

const SYNTAX_LIST: List = {
  ...EMPTY_LIST,
  length: SYNTAX.length,
  linesAt: (index) => [[span(`  ${SYNTAX[index]![0]}`.padEnd(36), 'code'), span(SYNTAX[index]![1], 'muted')]],
};

const lastCharacters = (text: string, count: number): string => [...text].slice(-Math.ceil(count)).join('');

/** Starts late enough that the first match is in view. */
function snippetLine({snippet, marks}: Hit, width: number): Line {
  const [start, end] = marks[0] ?? [0, 0];
  if (widthOf(snippet.slice(0, end)) < width * 0.8) return withMarks([span(snippet)], marks);
  const cut = start - lastCharacters(snippet.slice(0, start), width / 6).length;
  const shifted = marks.map(([from, to]) => [from - cut + 1, to - cut + 1] as const);
  return withMarks([span(`…${snippet.slice(cut)}`)], shifted);
}

function hitLines(hit: Hit, width: number, now: number): Line[] {
  const corrected = safeLine(hit.corrections.map(([, found]) => found).join(' '));
  const where = dotted(width >= 60 && safeLine(projectName(repositoryOf(hit.project))), formatAge(hit.at, now));
  const label = safeLine(hit.label ?? (hit.kind === 'prompt' ? 'you' : hit.kind), 20);
  return [
    spread(
      [bold(safeLine(hit.title, width)), span(hit.agentId ? ' › subagent' : '', 'agent')],
      [span(corrected && ` ≈ ${corrected} ·`, 'warning'), span(` ${where}`, 'muted')],
      width,
    ),
    [span(`  ${label.padEnd(8)} `, KIND_TONES[hit.kind] ?? 'muted'), ...snippetLine(hit, width - 11)],
  ];
}

const listOf = rememberLast((hits: readonly Hit[], width: number, now: number): List => ({
  length: hits.length,
  linesAt: rememberLines((index) => hitLines(hits[index]!, width, now)),
  keyAt: () => undefined,
  isSelectable: () => true,
}));

export function screenOfHit({sessionId, agentId, callId, source, at, snippet, marks}: Hit): Screen {
  return {
    ...screenFor({place: {sessionId, agentId, callId, source, at}}),
    find: marks[0] && snippet.slice(...marks[0]),
  };
}

/** The end of what is being typed, and a caret. */
export const inputLine = (prompt: string, text: string, width: number): Line => [
  bold(prompt, 'accent'),
  span(widthOf(text) + prompt.length < width ? text : `…${lastCharacters(text, width / 3)}`),
  span('▏', 'accent'),
];

function correctionsLine(hits: readonly Hit[] = []): Line {
  const pairs = hits.flatMap(({corrections}) => corrections.map(([typed, found]) => `${found} for ${typed}`));
  return pairs.length > 0 ? [span(`  ≈ ${safeLine([...new Set(pairs)].join(', '))}`, 'warning')] : [];
}

export function searchContent(state: State, {query, answer}: Screen<'search'>, width: number): Content {
  const title = ['Search', scopeName(state)].filter(Boolean);
  const frame = {title, header: [inputLine('/ ', query, width), correctionsLine(query.trim() ? answer?.hits : [])]};
  if (query.trim() === '') return {...frame, list: SYNTAX_LIST};
  const isLoading = answer?.query !== query;
  if (answer?.error) return {...frame, isLoading, ...failed(answer.error)};
  const hits = answer?.hits ?? [];
  const progress = progressText(state);
  const none = progress ? `No hits yet. ${progress}` : isLoading ? 'Searching…' : 'No hits.';
  return {
    ...frame,
    isLoading,
    note: hits.length > 0 ? (hits.length < MOST_HITS ? '' : 'best ') + plural(hits.length, 'hit') : '',
    list: listOf(hits, width, state.now),
    empty: [span(none, 'muted')],
    open: (index) => screenOfHit(hits[index]!),
  };
}
