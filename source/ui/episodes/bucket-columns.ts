import {beforeAndAfter, changeOf} from '../../analysis/episodes/compare.js';
import {OUTCOMES, type Outcome} from '../../analysis/episodes/episode.js';
import {isThin, type Bucket} from '../../analysis/episodes/factors.js';
import {outcomeLabel} from '../../analysis/episodes/labels.js';
import {percent, setbacks, shareText} from '../../analysis/episodes/shares.js';
import {sumOf} from '../../base/collections.js';
import {bar} from '../../base/text/format.js';
import {type Column} from '../columns.js';
import {span, type Line} from '../line.js';
import {OUTCOME_STYLES, verdictTone} from './outcome-styles.js';
import {figure} from './sections.js';

/** Every outcome that occurs gets a cell at least; the most common one absorbs the rounding. */
function stackedBar({episodes, outcomes}: Bucket, width: number): Line {
  const cells = OUTCOMES.map((outcome) => Math.ceil(((outcomes[outcome] ?? 0) / episodes.length) * width));
  for (let excess = cells.reduce((a, b) => a + b) - width; excess > 0; excess--)
    cells[cells.indexOf(Math.max(...cells))]!--;
  return OUTCOMES.map((outcome, index) =>
    span(OUTCOME_STYLES[outcome].fill.repeat(cells[index]!), OUTCOME_STYLES[outcome].tone),
  );
}

function comparedColumns(at: number): Array<Column<Bucket>> {
  const side = (title: string, index: number): Array<Column<Bucket>> => [
    figure(title, 6, (bucket) => String(beforeAndAfter(bucket, at)[index]!.episodes.length)),
    figure('setbacks', 11, (bucket) => shareText(setbacks(beforeAndAfter(bucket, at)[index]!))),
  ];
  const change = (bucket: Bucket): Line => {
    const text = changeOf('setbacks', bucket.episodes, at).verdict;
    return [span(text, verdictTone(text))];
  };
  return [...side('before', 0), ...side('after', 1), {title: 'change', width: 16, cell: change}];
}

/** With an `outcome`, a row is that one cell of the matrix. */
function outcomeColumns(outcome: Outcome | undefined, barCells: number): Array<Column<Bucket>> {
  const thin = figure<Bucket>('', 4, (bucket) => span(isThin(bucket) ? 'thin' : '', 'muted'));
  const size = figure<Bucket>('turns', 5, ({episodes}) => String(episodes.length));
  if (!outcome) {
    const stacked: Column<Bucket> = {title: '', width: barCells, cell: (bucket) => stackedBar(bucket, barCells)};
    return [size, stacked, figure('setbacks', 11, (bucket) => shareText(setbacks(bucket))), thin];
  }
  const countOf = ({outcomes}: Bucket): number => outcomes[outcome] ?? 0;
  const shareBar = (bucket: Bucket): Line => [
    span(bar(countOf(bucket) / bucket.episodes.length, barCells), OUTCOME_STYLES[outcome].tone),
  ];
  return [
    size,
    {title: outcomeLabel(outcome), width: barCells, cell: shareBar},
    figure('count', 5, (bucket) => String(countOf(bucket))),
    figure('share', 5, (bucket) => percent({count: countOf(bucket), of: bucket.episodes.length})),
    thin,
  ];
}

const NAME_CELLS = 34;

export type BucketView = {readonly width: number; readonly outcome?: Outcome; readonly compare?: number};

export function bucketColumns(title: string, {width, outcome, compare}: BucketView): Array<Column<Bucket>> {
  const barCells = Math.max(OUTCOMES.length, Math.floor(width * (width >= 120 ? 0.45 : 0.3)));
  const figures = compare === undefined ? outcomeColumns(outcome, barCells) : comparedColumns(compare);
  const figureCells = sumOf(figures, (column) => column.width! + 1);
  return [
    {
      title,
      width: Math.min(NAME_CELLS, width - figureCells),
      cell: ({name, parts}) => (parts ? span(`+ ${name}`, 'muted') : name),
    },
    ...figures,
  ];
}
