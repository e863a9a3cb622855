import {isInRange, matchesProject, type Placed, type Range} from '../../analysis/selection.js';
import {requireMoment} from '../../base/time.js';
import {type Entry} from '../../formats/entry.js';
import {fold} from './characters.js';
import {type FileLabels} from './documents.js';
import {skillOf, TAGS, toolTag} from './searchable.js';

export type FileView = {
  readonly labels: (name: keyof FileLabels) => readonly string[];
  /** The same over all the files of its sessions. */
  readonly sessionLabels: (name: keyof FileLabels) => readonly string[];
};

export type EntryView = {readonly entry: Entry; readonly agentId?: string; readonly agentType?: string};

/** `tag`, `session` and `file` narrow the candidates cheaply. `entry`, where there is one, has the last word. */
export type FilterTest = {
  readonly tag?: string;
  readonly session?: (session: Placed) => boolean;
  readonly file?: (file: FileView) => boolean;
  readonly entry?: (entry: EntryView) => boolean;
};

const anyHas = (texts: ReadonlyArray<string | undefined>, value: string): boolean =>
  texts.some((text) => text !== undefined && fold(text).includes(fold(value)));

export const rangeTest = ({since, until}: Range): FilterTest => ({
  session: ({startedAt, endedAt}) => isInRange(endedAt, {since}) && isInRange(startedAt, {until}),
  entry: ({entry}) => isInRange(entry.at, {since, until}),
});

export const FILTERS = {
  project: (value) => ({session: ({project}) => matchesProject(project, value)}),
  tool: (value) => ({tag: toolTag(value)}),
  hook: (value) => ({
    tag: TAGS.hook,
    entry: ({entry}) => entry.kind === 'trace' && anyHas([entry.name, entry.event, entry.command], value),
  }),
  // Alone it finds the activations; beside words, it keeps the sessions that have one.
  skill: (value, hasWords) => ({
    file: ({sessionLabels}) => anyHas(sessionLabels('skill'), value),
    ...(hasWords ? {} : {tag: TAGS.skill, entry: ({entry}) => anyHas([skillOf(entry)], value)}),
  }),
  agent: (value) =>
    value === 'main'
      ? {entry: ({agentId}) => agentId === undefined}
      : {
          tag: TAGS.subagent,
          entry: ({agentId, agentType}) => anyHas([agentType], value) || Boolean(agentId?.startsWith(value)),
        },
  branch: (value) => ({file: ({sessionLabels}) => anyHas(sessionLabels('branch'), value)}),
  model: (value) => ({file: ({labels}) => anyHas(labels('model'), value)}),
  is: () => ({tag: TAGS.error}),
  since: (value) => rangeTest({since: requireMoment('since:', value, 'start')}),
  until: (value) => rangeTest({until: requireMoment('until:', value, 'end')}),
} satisfies Record<string, (value: string, hasWords: boolean) => FilterTest>;

export type FilterName = keyof typeof FILTERS;
