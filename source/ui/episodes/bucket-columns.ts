import {beforeAndAfter, changeOf} from '../../analysis/episodes/compare.js';
import {OUTCOMES, type Outcome} from '../../analysis/episodes/episode.js';
import {type Bucket} from '../../analysis/episodes/factors.js';
import {outcomeLabel} from '../../analysis/episodes/labels.js';
import {percent, setbacks, shareText, THIN_BELOW} from '../../analysis/episodes/shares.js';
import {bar} from '../../base/text/format.js';
import {type Column} from '../columns.js';
import {span, type Line, type Tone} from '../line.js';
import {OUTCOME_TONES} from './episode-list.js';
import {figure} from './sections.js';

// Each outcome has a fill of its own, so that a bar reads without colour.
const FILLS: Readonly<Record<Outcome, string>> = {
  success: '█',
  soft_success: '▒',
  rework: 'x',
  partial: '/',
  blocked: '!',
  unknown: '·',
};

export const legend = (): Line =>
  OUTCOMES.flatMap((outcome) => [
    span(FILLS[outcome], OUTCOME_TONES[outcome]),
    span(` ${outcomeLabel(outcome)}  `, 'muted'),
  ]);

/** Every outcome that occurs gets a cell at least; the most common one absorbs the rounding. */
function stackedBar({episodes, outcomes}: Bucket, width: number): Line {
  const cells = OUTCOMES.map((outcome) => Math.ceil(((outcomes[outcome] ?? 0) / episodes.length) * width));
  for (let excess = cells.reduce((a, b) => a + b) - width; excess > 0; excess--)
    cells[cells.indexOf(Math.max(...cells))]!--;
  return OUTCOMES.map((outcome, index) => span(FILLS[outcome].repeat(cells[index]!), OUTCOME_TONES[outcome]));
}

const CHANGE_TONES: Readonly<Record<string, Tone>> = {better: 'good', worse: 'bad'};

function comparedColumns(at: number): Array<Column<Bucket>> {
  const side = (title: string, index: number): Array<Column<Bucket>> => [
    figure(title, 6, (bucket) => String(beforeAndAfter(bucket, at)[index]!.episodes.length)),
    figure('setbacks', 11, (bucket) => shareText(setbacks(beforeAndAfter(bucket, at)[index]!))),
  ];
  const change = (bucket: Bucket): Line => {
    const text = changeOf(...beforeAndAfter(bucket, at));
    return [span(text, CHANGE_TONES[text] ?? 'muted')];
  };
  return [...side('before', 0), ...side('after', 1), {title: 'change', width: 15, cell: change}];
}

/** With an `outcome`, a row is that one cell of the matrix. */
function outcomeColumns(outcome: Outcome | undefined, barCells: number): Array<Column<Bucket>> {
  const thin = figure<Bucket>('', 4, ({episodes}) => span(episodes.length < THIN_BELOW ? 'thin' : '', 'muted'));
  const size = figure<Bucket>('n', 5, ({episodes}) => String(episodes.length));
  if (!outcome) {
    const stacked: Column<Bucket> = {title: '', width: barCells, cell: (bucket) => stackedBar(bucket, barCells)};
    return [size, stacked, figure('setbacks', 11, (bucket) => shareText(setbacks(bucket))), thin];
  }
  const countOf = ({outcomes}: Bucket): number => outcomes[outcome] ?? 0;
  const shareBar = (bucket: Bucket): Line => [
    span(bar(countOf(bucket) / bucket.episodes.length, barCells), OUTCOME_TONES[outcome]),
  ];
  return [
    size,
    {title: outcomeLabel(outcome), width: barCells, cell: shareBar},
    figure('count', 5, (bucket) => String(countOf(bucket))),
    figure('share', 5, (bucket) => percent({count: countOf(bucket), of: bucket.episodes.length})),
    thin,
  ];
}

export type BucketView = {readonly width: number; readonly outcome?: Outcome; readonly compare?: number};

export function bucketColumns(title: string, {width, outcome, compare}: BucketView): Array<Column<Bucket>> {
  const barCells = Math.max(OUTCOMES.length, Math.floor(width * (width >= 120 ? 0.55 : 0.3)));
  return [
    {title, cell: ({name}) => name},
    ...(compare === undefined ? outcomeColumns(outcome, barCells) : comparedColumns(compare)),
  ];
}
