import path from 'node:path';
import {NearestPool} from '../../base/collections.js';
import {type JsonObject} from '../../base/files/json.js';
import {type Entry, type Source} from '../../formats/entry.js';
import {isErrorMarker, latestLines} from '../../session/episode-lines.js';
import {type Row, type Session} from '../../session/model.js';
import {type FacetContext} from '../facet.js';
import {deriveEpisodes, type DerivedEpisode} from './derive.js';
import {digestsOf, type Digest} from './digest.js';
import {measuresOf, type TurnMeasures} from './turn-measures.js';
import {mergeEpisode} from './written.js';

export type SessionEpisode = Digest &
  TurnMeasures & {
    /** The prompt, or the line of the episode file where there is no transcript. */
    readonly source: Pick<Source, 'file' | 'line'>;
    readonly origin: 'transcript' | 'file' | 'both';
    /** The whole episode, with its errors not yet masked. Only in the facet `episodeRecords`. */
    readonly record?: JsonObject;
  };

export type SessionEpisodes = {
  readonly episodes: readonly SessionEpisode[];
  readonly observerErrors: number;
  /** The whole command of each inline hook, which an episode names only by a hash. Not masked yet. */
  readonly inlineCommands: Readonly<Record<string, string>>;
  /** Lines of episode files that could not be read. */
  readonly badLines: ReadonlyArray<Pick<Source, 'file' | 'line'>>;
};

type Pair = {readonly derived?: DerivedEpisode; readonly line?: Entry<'episode'>};

// Writers cut times to whole seconds.
const SAME_START_MS = 999;

function paired(derived: readonly DerivedEpisode[], lines: ReadonlyArray<Entry<'episode'>>): Pair[] {
  const byStart = new Map(lines.map((line) => [line.at ?? Number.NaN, line]));
  const starts = new Set(derived.map(({turn}) => turn.prompt.at));
  const inexact = new NearestPool(lines.filter(({at}) => at !== undefined && !starts.has(at)));
  const pairs = derived.map((own): Pair => {
    const {at} = own.turn.prompt;
    return {derived: own, line: at === undefined ? undefined : (byStart.get(at) ?? inexact.take(at, SAME_START_MS))};
  });
  const taken = new Set(pairs.map(({line}) => line));
  const alone = lines.filter((line) => !taken.has(line)).map((line): Pair => ({line}));
  return alone.length > 0 ? [...pairs, ...alone].sort((a, b) => (openerOf(a).at ?? 0) - (openerOf(b).at ?? 0)) : pairs;
}

const openerOf = ({derived, line}: Pair): Row<'prompt'> | Entry<'episode'> => derived?.turn.prompt ?? line!;

const recordOf = ({derived, line}: Pair): JsonObject =>
  derived && line ? mergeEpisode(derived.episode, line.episode) : (derived ?? line!).episode;

function inlineCommandsOf(derived: readonly DerivedEpisode[]): SessionEpisodes['inlineCommands'] {
  const commands: Record<string, string> = {};
  for (const {uses} of derived.flatMap(({firings}) => firings)) {
    for (const {script, command} of uses) if (script.startsWith('inline:')) commands[script] = command;
  }
  return commands;
}

function episodesOf(session: Session, {configuration, counts}: FacetContext, keepsRecords: boolean): SessionEpisodes {
  const derived = deriveEpisodes(session, configuration);
  const pairs = paired(derived, latestLines(session.episodeLines));
  const records = pairs.map(recordOf);
  const corrections = pairs.map((pair) => pair.derived?.correction);
  // Outcomes come first, because the turn that decides one may be outside the range.
  const episodes = digestsOf(records, corrections).flatMap((digest, index): SessionEpisode[] => {
    const pair = pairs[index]!;
    const {file, line} = pair.derived?.turn.prompt.source ?? pair.line!;
    const origin = pair.derived ? (pair.line ? 'both' : 'transcript') : 'file';
    if (!counts(openerOf(pair))) return [];
    const measures = pair.derived && measuresOf(pair.derived, session.project);
    return [
      Object.assign(digest, measures, {
        source: {file, line},
        origin,
        record: keepsRecords ? records[index] : undefined,
      } as const),
    ];
  });
  const files = new Set(session.episodeLines.map(({file}) => file));
  return {
    episodes,
    inlineCommands: inlineCommandsOf(derived),
    observerErrors: session.episodeLines.filter((line) => isErrorMarker(line.episode) && counts(line)).length,
    badLines: session.unread
      .filter(({file}) => files.has(file) || path.basename(file).startsWith('episodes-'))
      .map(({file, line}) => ({file, line})),
  };
}

export const episodeDigests = (session: Session, context: FacetContext): SessionEpisodes =>
  episodesOf(session, context, false);
export const episodeRecords = (session: Session, context: FacetContext): SessionEpisodes =>
  episodesOf(session, context, true);
