export type FileKind = 'code' | 'prose' | 'plan' | 'memory' | 'environment' | 'ignore' | 'scratch';

type KindRules = ReadonlyArray<readonly [FileKind, RegExp]>;

const DOCUMENT = /\.(?:mdx?|txt|rst|tex)$/i;

const DOCUMENT_KINDS: KindRules = [
  ['memory', /\/(?:CLAUDE|AGENTS|MEMORY|progress|session)[^/]*$|hand-?o(?:ff|ver)[^/]*$|\/memory[^/]*\/[^/]+$/i],
  [
    'plan',
    /\/(?:plans?|specs?|\.planning)\/|\/(?:notes|ideas)\.md$|[/_-](?:plan|design|spec|prd|roadmap|todo|tasks|requirements|proposal)(?:[\d_-][^/]*)?\.md$/i,
  ],
  // An agent's skills and commands are programs, though they are written in Markdown.
  ['code', /\/(?:skills|commands|agents)\/|(?:requirements|CMakeLists)\.txt$/],
];

const OTHER_KINDS: KindRules = [
  ['plan', /\/(?:plans?|specs|\.?brainstorm)\/.*\.(?:html|ya?ml)$/],
  ['environment', /\.env(?:\.local)?$/],
  ['ignore', /\.\w+ignore$/],
];

const SCRATCH = /^\/+(?:private\/)?tmp\/[^/]+$/;

/** What a file is for, as far as its path tells. */
export function fileKindOf(path: string): FileKind {
  const rooted = `/${path.replaceAll('\\', '/')}`;
  if (SCRATCH.test(rooted)) return 'scratch';
  const [rules, usual] = DOCUMENT.test(path) ? [DOCUMENT_KINDS, 'prose' as const] : [OTHER_KINDS, 'code' as const];
  return rules.find(([, pattern]) => pattern.test(rooted))?.[0] ?? usual;
}
