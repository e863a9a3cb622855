import path from 'node:path';
import {withoutExtension} from '../../analysis/work/file-names.js';
import {comparablePath} from '../../analysis/repositories.js';
import {isInRange, matchesProject, type Placed, type Range} from '../../analysis/selection.js';
import {InputError} from '../../base/input-error.js';
import {requireMoment} from '../../base/time.js';
import {type Entry} from '../../formats/entry.js';
import {FORMATS} from '../../formats/formats.js';
import {fold} from './characters.js';
import {isFailure, isTypedPrompt, labelTag, placeOf, TAGS, toolTag, type Label, type LabelName} from './tags.js';

export type FileView = {
  readonly labels: (name: LabelName) => readonly Label[];
  /** The same over all the files of its session. */
  readonly sessionLabels: (name: LabelName) => readonly Label[];
};

export type EntryView = FileView & {
  readonly entry: Entry;
  readonly agentId?: string;
  readonly agentType?: string;
  /** A prompt's hook event, where that is no proof that a person typed it. */
  readonly isEcho?: boolean;
};

/** `tag`, `session` and `file` narrow the candidates cheaply. `entry`, where there is one, decides. */
export type FilterTest = {
  readonly tag?: string;
  readonly session?: (session: Placed) => boolean;
  readonly file?: (file: FileView) => boolean;
  readonly entry?: (entry: EntryView) => boolean;
  /** What a hit shows in place of its text. */
  readonly shown?: (entry: EntryView) => string | undefined;
};

type Filter = (value: string, hasWords: boolean) => FilterTest;

const has = (text: string | undefined, value: string): boolean =>
  text !== undefined && fold(text).includes(fold(value));
const anyHas = (texts: ReadonlyArray<string | undefined>, value: string): boolean =>
  texts.some((text) => has(text, value));

/** Whole names: `a.ts` is not `data.ts`. A folder's name stands for all that is in it, and `*` for part of a name. */
function pathMatcher(value: string): (file: string) => boolean {
  const wanted = comparablePath(/^\.\.?[\\/]/.test(value) ? path.resolve(value) : value);
  const source = wanted.replace(/[\\^$.+?()[\]{}|]/g, '\\$&').replace(/\*+/g, '[^/]*');
  const pattern = new RegExp(`(?:^|/)${source}(?:/|$)`);
  return (file) => [file, withoutExtension(file)].some((name) => pattern.test(comparablePath(name)));
}

/** A log has only the short form of a hash, and the user may have the long one. */
const commitMatcher =
  (value: string) =>
  (commit: string): boolean => {
    const [sha, wanted] = [commit.slice(0, commit.indexOf(' ')), value.toLowerCase()];
    return sha.startsWith(wanted) || (sha !== '' && wanted.startsWith(sha)) || has(commit.slice(sha.length), value);
  };

/** A number, `repository#number` or part of the address. */
function pullRequestMatcher(value: string): (url: string) => boolean {
  const [, repository = '', number] = /^(?:(.*)[#!/])?(\d+)\/?$/.exec(value) ?? [];
  return (url) => (number === undefined ? has(url, value) : url.endsWith(`/${number}`) && has(url, repository));
}

/** Alone, such a filter finds the rows in which the thing was done. Beside words, it keeps the sessions that did it. */
const doneFilter =
  (name: LabelName, matcherOf: (value: string) => (label: string) => boolean): Filter =>
  (value, hasWords) => {
    const matches = matcherOf(value);
    const file: FilterTest['file'] = ({sessionLabels}) => sessionLabels(name).some(([label]) => matches(label));
    const shown: FilterTest['shown'] = ({labels, entry}) =>
      labels(name).find(([label, places]) => matches(label) && places.includes(placeOf(entry)))?.[0];
    return hasWords ? {file} : {file, tag: labelTag(name), entry: (view) => shown(view) !== undefined, shown};
  };

/** Finds a choice by the start of its name, which may still be being typed. */
function choose<Name extends string>(filter: string, names: readonly Name[], value: string): Name {
  const found = names.find((name) => name.startsWith(value.toLowerCase()));
  if (!found) throw new InputError(`${filter} takes ${names.join(' or ')}, not "${value}"`);
  return found;
}

const KINDS = {error: isFailure, prompt: isTypedPrompt};

export const rangeTest = ({since, until}: Range): FilterTest => ({
  session: ({startedAt, endedAt}) => isInRange(endedAt, {since}) && isInRange(startedAt, {until}),
  entry: ({entry}) => isInRange(entry.at, {since, until}),
});

export const FILTERS = {
  project: (value) => ({
    session: ({project, repository}) => matchesProject(project, value) || matchesProject(repository, value),
  }),
  session: (value) => ({session: ({id}) => id.toLowerCase().startsWith(value.toLowerCase())}),
  client(value) {
    const wanted = choose(
      'client:',
      FORMATS.map(({client}) => client),
      value,
    );
    return {session: ({client}) => client === wanted};
  },
  file: doneFilter('file', pathMatcher),
  commit: doneFilter('commit', commitMatcher),
  pr: doneFilter('pr', pullRequestMatcher),
  tool: (value) => ({tag: toolTag(value)}),
  hook: (value) => ({
    tag: TAGS.hook,
    entry: ({entry}) => entry.kind === 'trace' && anyHas([entry.name, entry.event, entry.command], value),
  }),
  skill: doneFilter('skill', (value) => (skill) => has(skill, value)),
  agent: (value) =>
    value === 'main'
      ? {entry: ({agentId}) => agentId === undefined}
      : {
          tag: TAGS.subagent,
          entry: ({agentId, agentType}) => has(agentType, value) || Boolean(agentId?.startsWith(value)),
        },
  branch: (value) => ({file: ({sessionLabels}) => sessionLabels('branch').some(([branch]) => has(branch, value))}),
  model: (value) => ({file: ({labels}) => labels('model').some(([model]) => has(model, value))}),
  is(value) {
    const kind = choose('is:', ['error', 'prompt'] as const, value);
    return {tag: TAGS[kind], entry: ({entry, isEcho}) => !isEcho && KINDS[kind](entry)};
  },
  since: (value) => rangeTest({since: requireMoment('since:', value, 'start')}),
  until: (value) => rangeTest({until: requireMoment('until:', value, 'end')}),
} satisfies Record<string, Filter>;

export type FilterName = keyof typeof FILTERS;
