// The files, folders and subagents that a plan's text names.
import {projectPath} from '../../base/project-path.js';

/** With no folder before it, only a name with one of these endings is taken for a file: `user.name` is code. */
const FILE_ENDINGS = new Set(
  `astro bash bat bsl c cc cfg cjs clj cmake conf cpp cs csproj css csv cts dart ex exs go gradle graphql h hpp hs html
   ini ipynb java jl js json jsonc jsonl jsx kt kts less lock lua md mdx mjs mts nix php prisma proto ps1 py pyi rb rs rst
   sass scala scss sh sql svelte svg swift tex tf toml ts tsx txt vue xml yaml yml zig zsh`.split(/\s+/),
);
/** A URL, or a route after its method. */
const ADDRESS = /\b(?:[a-z]{2,10}:\/\/|(?:GET|POST|PUT|PATCH|DELETE|HEAD) `?\/)\S+/g;
const WORD = /(?:\b[a-z]:(?=[\\/]))?[\p{L}\p{N}_.@~*/\\-]+/giu;
const PRODUCT_NAME = /^(?:Node|Next|Nuxt|Nest|Vue|React|Three|Chart|Express|D3)\.js$/;
const AGENT_NAME = String.raw`[a-z][\w:-]{1,60}`;
const AGENT_MENTIONS = [
  String.raw`(?:[\x60*]|\b(?:the|an?|one) )(${AGENT_NAME})[\x60*]{0,2} (?:sub-?)?agent\b`,
  String.raw`\b(?:sub-?)?agent(?:_type)?(?:\*\*)?(?:: ?\*{0,2} ?[\x60"']?| [\x60])(${AGENT_NAME})`,
  String.raw`@agent-(${AGENT_NAME})`,
].map((source) => new RegExp(source, 'gi'));
/** Subagent types are lower case, or one capitalised word. A name such as `SessionStart` is code. */
const CAMEL_CASE = /[a-z][A-Z]/;
const NO_AGENT =
  /^(?:the|an?|none|no|main|same|new|first|second|third|next|other|parent|child|user|ai|coding|single|separate|background|current|each)$/i;

export const slashed = (path: string): string => path.replaceAll('\\', '/').replace(/^\.\//, '');

export type PlannedPaths = {readonly files: readonly string[]; readonly folders: readonly string[]};

function isFileName(path: string): boolean {
  const ending = /[\p{L}\p{N}_]\.([a-z][a-z\d]{0,9})$/iu.exec(path)?.[1];
  return ending !== undefined && (path.includes('/') || (FILE_ENDINGS.has(ending) && !PRODUCT_NAME.test(path)));
}

/** Paths are relative to the project where they lie inside it. A pattern such as `src/*.ts` stands for its folder. */
export function plannedPaths(text: string, project: string | undefined): PlannedPaths {
  const [files, folders] = [new Set<string>(), new Set<string>()];
  for (const [word] of text.replace(ADDRESS, ' ').matchAll(WORD)) {
    if (word.length > 500) continue;
    const path = slashed(projectPath(word.replace(/^(?:\*{1,2}(?![./*])|@(?!\/))|(?<!\/)[*.]+$/g, ''), project));
    const folder = /^[^*]*[^*/]\/(?=[^/]*\*|$)/.exec(path)?.[0];
    if (folder) folders.add(folder);
    else if (!path.includes('*') && isFileName(path)) files.add(path);
  }
  // A file that is named in full once is often named by the end of its path after that.
  const endings = new Set(
    [...files].flatMap((file) => [...file.matchAll(/\//g)].map(({index}) => file.slice(index + 1))),
  );
  return {files: [...files].filter((file) => !endings.has(file)), folders: [...folders]};
}

/** The subagent types that the text names as such, as in "the `reviewer` agent". */
export function plannedAgents(text: string): string[] {
  const names = AGENT_MENTIONS.flatMap((pattern) => [...text.matchAll(pattern)].map((found) => found[1]!));
  return [...new Set(names)].filter((name) => !NO_AGENT.test(name) && !CAMEL_CASE.test(name));
}
