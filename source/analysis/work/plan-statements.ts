import {convert} from 'html-to-text';
import {changesOf, type FileChange} from '../../formats/action.js';
import {rowsOfKind, type Session} from '../../session/model.js';
import {callsInOrder} from './calls.js';
import {slashed} from './plan-names.js';
import {spotOf, type Spotted} from './spot.js';

/** What the agent said that it would do. */
export type PlanStatement = Spotted<{
  /** Markdown. */
  readonly text: string;
  /** `plan mode`, or the path of the plan's file. */
  readonly source: string;
  /** Absent where nobody was asked, or nobody has answered yet. */
  readonly isApproved?: boolean;
}>;

export const PLAN_MODE = 'plan mode';
const RUN_PLAN = /(?:^|\/)plans\/[^/]+\.html$/;
const PLAN_MODE_FILE = /(?:^|\/)\.[^/]+\/plans\/[^/]+\.md$/;

export const isPlanFile = (path: string): boolean => RUN_PLAN.test(slashed(path)) || PLAN_MODE_FILE.test(slashed(path));

const heading = (level: number): {selector: string; format: string} => ({selector: `h${level}`, format: 'title'});

const htmlText = (html: string): string =>
  convert(html, {
    wordwrap: false,
    limits: {maxDepth: 200},
    formatters: {
      title(element, walk, builder) {
        builder.openBlock({leadingLineBreaks: 2});
        builder.addInline(`${'#'.repeat(Number(element.name?.[1]))} `);
        walk(element.children, builder);
        builder.closeBlock({trailingLineBreaks: 2});
      },
    },
    selectors: [
      ...[1, 2, 3, 4, 5, 6].map(heading),
      {selector: 'ul', options: {itemPrefix: '- '}},
      {selector: 'code', format: 'inlineSurround', options: {prefix: '`', suffix: '`'}},
      {selector: 'a', options: {ignoreHref: true}},
      {selector: 'tr', format: 'block', options: {leadingLineBreaks: 2, trailingLineBreaks: 2}},
      ...['td', 'th'].map((selector) => ({selector, format: 'inlineSurround', options: {prefix: '', suffix: ' · '}})),
      ...['title', 'style', 'script', 'svg', 'img'].map((selector) => ({selector, format: 'skip'})),
    ],
  }).replace(/ ·$/gm, '');

const applied = (content: string, {operation, edits}: FileChange): string =>
  edits.reduce((text, {before, after}) => (operation === 'write' ? after : text.replace(before, () => after)), content);

/** A session's plans, oldest first. A plan file is taken as it was last left, and dated by its first writing. */
export function planStatements(session: Session): PlanStatement[] {
  const files = new Map<string, Spotted<{content: string}>>();
  const proposals: PlanStatement[] = [];
  let draft = '';
  for (const {row, agentId} of callsInOrder(session)) {
    const {action, result} = row.call;
    for (const change of result?.isError ? [] : changesOf(action).filter(({path}) => isPlanFile(path))) {
      const known = files.get(change.path);
      if (!known && change.operation !== 'write') continue;
      const content = applied(known?.content ?? '', change);
      files.set(change.path, {content, spot: known?.spot ?? spotOf(row, agentId)});
      if (change.path.endsWith('.md')) draft = content;
    }
    if (action.kind !== 'plan' || action.operation !== 'propose' || result?.refusal === 'invalid') continue;
    const text = result?.plan ?? action.text ?? draft;
    if (text)
      proposals.push({text, source: PLAN_MODE, isApproved: result && !result.isError, spot: spotOf(row, agentId)});
  }
  const written = [...files]
    .filter(([path]) => path.endsWith('.html'))
    .map(([source, {content, spot}]) => ({text: htmlText(content), source, spot}));
  const handedOver = rowsOfKind(session.main.rows, 'prompt').flatMap((row) =>
    row.plan ? [{text: row.plan, source: PLAN_MODE, isApproved: true, spot: spotOf(row)}] : [],
  );
  const all: PlanStatement[] = [...proposals, ...written, ...handedOver];
  const standing = all.filter(({isApproved}) => isApproved !== false);
  return (standing.length > 0 ? standing : all.slice(-1)).sort((a, b) => (a.spot.at ?? 0) - (b.spot.at ?? 0));
}
