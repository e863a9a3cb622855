import {existsSync} from 'node:fs';
import path from 'node:path';
import * as z from 'zod/mini';
import {isObject, readJsonFile} from '../../base/files/json.js';
import {type Problem} from '../../base/input-error.js';
import {plural} from '../../base/text/format.js';
import {type Rule} from './keywords.js';
import {recommendNode} from './recommend.js';

/** Files in place of a project's own, or of the built-in rules. */
export type EpisodeOptions = {
  readonly classificationMap?: string;
  readonly dormancy?: string;
  readonly classRules?: string;
  readonly routerConfig?: string;
};

export type Recommender = (taskClass: string) => string | null;

/** A JSON file that should exist. One that is missing or broken is added to `problems`, with what was `expected`. */
export function readOptionFile<Value>(
  file: string,
  schema: z.ZodMiniType<Value>,
  expected: string,
  problems: Problem[],
): Value | undefined {
  const known = problems.length;
  const parsed = schema.safeParse(readJsonFile(file, problems));
  if (!parsed.success && problems.length === known) {
    const where = parsed.error.issues[0]?.path.join('.');
    const message = existsSync(file)
      ? `${where ? `at ${where}: ` : ''}expected ${expected}`
      : `no such file (${expected})`;
    problems.push({file, message});
  }
  return parsed.data;
}

/** A project's file, where the project is on this machine and has it. */
export function projectFile(root: string | undefined, ...parts: string[]): string | undefined {
  const file = root && path.join(root, ...parts);
  return file && existsSync(file) ? file : undefined;
}

export const badLinesProblem = (file: string, lines: readonly number[]): Problem => ({
  file,
  message: `${plural(lines.length, 'line')} could not be read, the first at line ${lines[0]}`,
});

export const warningsOf = (problems: readonly Problem[]): string[] => [
  ...new Set(problems.map(({file, message}) => `${file}: ${message}`)),
];

const objectSchema = z.record(z.string(), z.unknown());
const NOTE_KEY = /^[$_]|^(?:description|version)$/;

/** Absent where there is no map that can be read. */
export function readRecommender(
  root: string | undefined,
  options: EpisodeOptions,
  problems: Problem[],
): Recommender | undefined {
  const file = options.classificationMap ?? projectFile(root, 'tools', 'observer-classification-map.json');
  const content = file && readOptionFile(file, objectSchema, 'a map from classes to lists of nodes', problems);
  if (!content) return undefined;
  const map = isObject(content['map']) ? content['map'] : content;
  for (const [name, nodes] of Object.entries(map)) {
    if (!Array.isArray(nodes) && !NOTE_KEY.test(name)) problems.push({file, message: `${name} is not a list of nodes`});
  }
  const dormancyFile =
    options.dormancy ??
    projectFile(root, 'tools', '.node-dormancy.json') ??
    path.join(path.dirname(file), '.node-dormancy.json');
  const dormancy = readOptionFile(dormancyFile, objectSchema, 'the dormancy of each node', problems);
  return (taskClass) => recommendNode(taskClass, map, dormancy);
}

const keywords = z.array(z.string());
const rulesSchema = z.union([z.array(z.object({class: z.string(), keywords})), z.record(z.string(), keywords)]);

export function readClassRules(file: string, problems: Problem[]): Rule[] | undefined {
  const rules = readOptionFile(file, rulesSchema, 'class rules, as [{"class": …, "keywords": […]}]', problems);
  if (!rules || Array.isArray(rules)) return rules;
  return Object.entries(rules).map(([name, words]) => ({class: name, keywords: words}));
}
