import {comparedDiffs, recordedDiffs, type DiffLine} from '../../analysis/reading/edits.js';
import {type Edit, type FileChange} from '../../formats/action.js';
import {type ToolCall} from '../../session/model.js';
import {span, type Tone} from '../line.js';
import {passage, type Passage} from './blocks.js';
import {code, languageOf} from './code.js';
import {hang, plain, readable, wrap, type Draw} from './wrap.js';

const BRIEF_LINES = 12;
const SIGN_TONES: Readonly<Record<string, Tone>> = {'+': 'good', '-': 'bad', '⋮': 'muted'};

/** A diff is kept as text, each line behind its number and sign, so that a long one is cut into parts like any other. */
function diffPassage(hunks: ReadonlyArray<readonly DiffLine[]>, title: string | undefined): Passage[] {
  const highest = hunks.flat().reduce((most, {number}) => Math.max(most, number || 0), 0);
  const signAt = highest > 0 ? String(highest).length + 1 : 0;
  const written = ({sign, text, number}: DiffLine): string =>
    `${(number ? `${number} ` : '').padStart(signAt)}${sign} ${text}`;
  const draw: Draw = (part, width) =>
    part
      .replace(/\n$/, '')
      .split('\n')
      .flatMap((line) => {
        const tone = SIGN_TONES[line.charAt(signAt)];
        const gutter = span(readable(line.slice(0, signAt + 2)).replaceAll('\n', ' '), tone ?? 'muted');
        const text = span(readable(line.slice(signAt + 2)).replace(/\n$/, ''), tone);
        return hang(gutter, width, (room) => wrap([text], room));
      });
  const text = hunks.map((hunk) => hunk.map(written).join('\n')).join(`\n${' '.repeat(signAt)}⋮\n`);
  return passage(text, draw, {title, brief: BRIEF_LINES});
}

function signed(sign: '+' | '-', draw: Draw): Draw {
  const gutter = span(`${sign} `, SIGN_TONES[sign]);
  return (text, width) => hang(gutter, width, (room) => draw(text, room), gutter);
}

/** A call's change to one file: the client's own diff where it kept one, else the input's old and new text compared. */
export function diffBlocks(call: ToolCall, change: FileChange, title?: string): Passage[] {
  const recorded = recordedDiffs(call);
  if (recorded) return diffPassage(recorded, title);
  const {edits, path, operation} = change;
  if (edits.length === 0)
    return passage(operation === 'delete' ? '(deleted)' : '(no lines changed)', plain('muted'), {title, brief: 1});
  const joined = (side: keyof Edit): string => edits.map((edit) => edit[side]).join('\n⋮\n');
  const options = {title, brief: BRIEF_LINES};
  if (edits.every(({before}) => !before)) {
    return passage(joined('after'), signed('+', code(languageOf(path), 'good')), options);
  }
  const diffs = comparedDiffs(change);
  if (diffs) return diffPassage(diffs, title);
  return [
    ...passage('Too large to compare: the old text is followed by the new.', plain('warning'), options),
    ...passage(joined('before'), signed('-', plain('bad'))),
    ...passage(joined('after'), signed('+', plain('good'))),
  ];
}
