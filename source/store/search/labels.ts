import {commitsOf, pullRequestOf} from '../../analysis/work/git.js';
import {changesOf} from '../../formats/action.js';
import {type Entry} from '../../formats/entry.js';
import {type Row, type ToolCall} from '../../session/model.js';
import {placeOf, type FileLabels, type LabelName} from './tags.js';

const changedPathsOf = ({action}: Entry<'call'>): string[] =>
  (action ? changesOf(action) : []).flatMap(({path, movedTo}) => (movedTo ? [path, movedTo] : path));

/** Gathers a file's labels from its entries. */
export class LabelBuilder {
  readonly #labels = new Map<LabelName, Map<string, string[]>>();

  get labels(): FileLabels {
    return Object.fromEntries([...this.#labels].map(([name, places]) => [name, [...places]]));
  }

  /** `call` is the one that a result answers. Returns the kinds of label that may lead to this entry. */
  add(entry: Entry, call: Entry<'call'> | undefined): LabelName[] {
    switch (entry.kind) {
      case 'usage':
        return this.#add('model', [entry.charges[0]?.model]);
      case 'context':
        return this.#add('branch', [entry.branch]);
      case 'call':
        if (entry.action?.kind === 'skill') return this.#add('skill', [entry.action.skill], entry);
        // Whether it changed them is known only from its result.
        return changedPathsOf(entry).length > 0 ? ['file'] : [];
      case 'notice':
        if (entry.topic === 'command' || entry.topic === 'skill') return this.#add('skill', [entry.label], entry);
        // The client links a pull request again and again, and after the call that opened it.
        return this.#labels.get('pr')?.has(entry.pullRequest ?? '') ? [] : this.#add('pr', [entry.pullRequest], entry);
      case 'result':
        return call?.action ? this.#addResult(entry, call) : [];
      default:
        return [];
    }
  }

  #addResult(result: Entry<'result'>, made: Entry<'call'>): LabelName[] {
    if (!result.isError) this.#add('file', changedPathsOf(made), made);
    const call = {action: made.action, result} as ToolCall;
    const commits = commitsOf(call).map(({sha = '', subject = ''}) => `${sha} ${subject}`);
    const pullRequest = pullRequestOf({kind: 'tool', call} as Row);
    return [...this.#add('commit', commits, result), ...this.#add('pr', [pullRequest], result)];
  }

  #add(name: LabelName, values: ReadonlyArray<string | undefined>, entry?: Entry): LabelName[] {
    for (const value of values) {
      if (!value) continue;
      const places = this.#labels
        .getOrInsertComputed(name, () => new Map<string, string[]>())
        .getOrInsertComputed(value, () => []);
      if (entry) places.push(placeOf(entry));
    }
    return entry && values.some(Boolean) ? [name] : [];
  }
}
