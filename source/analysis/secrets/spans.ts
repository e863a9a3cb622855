import {firstIndexWhere} from '../../base/collections.js';
import {namedSecrets, type Span} from './named.js';
import {SECRET_PATTERNS} from './patterns.js';

type Rule = (typeof import('@secretlint/secretlint-rule-preset-recommend').rules)[number];

// The first lets a comment in the text switch the others off. The rest hide a whole URL, where we hide its password.
const UNUSED_RULE = /-(?:filter-comments|basicauth|database-connection-string)$/;

let preset: Promise<Rule[]> | undefined;

// The rules are called directly: secretlint's engine takes time quadratic in its calls and in its findings.
async function presetSpans(content: string): Promise<Span[]> {
  preset ??= import('@secretlint/secretlint-rule-preset-recommend').then(({rules}) =>
    rules.filter(({meta}) => !UNUSED_RULE.test(meta.id)),
  );
  const ranges: Span[] = [];
  const context = {createTranslator: () => () => ({}), report: ({range}: {range: Span}) => ranges.push(range)};
  for (const rule of await preset) await rule.create(context as never, {}).file?.({content, ext: ''} as never);
  return ranges;
}

function* patternSpans(text: string): Generator<Span> {
  for (const {pattern, isSecret} of SECRET_PATTERNS) {
    for (const {indices} of text.matchAll(pattern)) {
      const range = indices!.groups?.['secret'] ?? indices![0]!;
      if (!isSecret || isSecret(text.slice(...range))) yield range;
    }
  }
}

const ESCAPE = /\\[nrt"\\]/g;
const DEEPEST_ESCAPING = 3;

/** Logs hold JSON inside strings. Its escapes are undone, and what is found then is traced back to the text. */
async function escapedSpans(text: string, depth: number): Promise<Span[]> {
  const shifts: number[] = [];
  const plain = text.replace(ESCAPE, (escape, index: number) => {
    shifts.push(index - shifts.length);
    return JSON.parse(`"${escape}"`) as string;
  });
  if (shifts.length === 0 || depth === DEEPEST_ESCAPING) return [];
  const original = (index: number): number => index + firstIndexWhere(shifts, (shift) => shift >= index);
  return (await secretSpans(plain, depth + 1)).map(([start, end]) => [original(start), original(end)]);
}

/** Where a text holds secrets, in order and without overlaps. */
export async function secretSpans(text: string, depth = 0): Promise<Span[]> {
  const merged: Array<[number, number]> = [];
  const found = [
    ...(await presetSpans(text)),
    ...patternSpans(text),
    ...namedSecrets(text),
    ...(await escapedSpans(text, depth)),
  ];
  for (const [start, end] of found.sort((a, b) => a[0] - b[0])) {
    const last = merged.at(-1);
    if (last && start <= last[1]) last[1] = Math.max(last[1], end);
    else merged.push([start, end]);
  }
  return merged;
}
