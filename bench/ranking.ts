import {InputError} from '../source/base/input-error.js';
import {plural} from '../source/base/text/format.js';
import {openIndex} from '../source/commands/open-index.js';
import {markdownHead, markdownRow} from './markdown-table.js';
import {drawQueries, RULE, withTypo, type Query} from './queries.js';
import {Random} from './random.js';

const QUERIES = 200;
const TOP = 5;

/** `rank` counts sessions in the order of their best hits, from 1; 0 is not in the list at all. */
type Trial = Query & {readonly typed: string; readonly rank: number};

const isFound = ({rank}: Trial): boolean => rank > 0 && rank <= TOP;

function share(trials: readonly Trial[]): string {
  const found = trials.filter(isFound).length;
  return `${found} of ${trials.length} (${((found / (trials.length || 1)) * 100).toFixed(1)}%)`;
}

/** Prints how often a search puts the right session among the first five. */
export async function measureRanking(folder: string, seed: number): Promise<void> {
  const history = openIndex({paths: [folder]});
  const random = new Random(seed);
  const queries = await drawQueries(history, QUERIES, random);
  const [problem] = await history.problems();
  if (problem) console.error(`bench: ${problem.file}: ${problem.message}`);
  if (queries.length === 0) throw new InputError(`${folder}: no word or phrase belongs to one session alone`);
  const trials: Trial[] = [];
  for (const query of queries) {
    for (const typed of [query.text, withTypo(query.text, random)]) {
      const sessions = [...new Set((await history.search(typed)).map(({sessionId}) => sessionId))];
      trials.push({...query, typed, rank: sessions.indexOf(query.sessionId) + 1});
    }
  }

  console.log(
    `${queries.length} queries from ${plural((await history.sessions()).length, 'session')}, seed ${seed}.\n\n${RULE}\n`,
  );
  console.log(markdownHead([`Right session in the top ${TOP}`, 'As written', 'With one typo']));
  for (const wanted of ['word', 'phrase', undefined]) {
    const own = trials.filter(({kind}) => kind === (wanted ?? kind));
    const shares = [true, false].map((isExact) => share(own.filter(({text, typed}) => (text === typed) === isExact)));
    console.log(markdownRow([wanted ? `${wanted}s` : 'all', ...shares]));
  }
  const misses = trials.filter((trial) => !isFound(trial));
  if (misses.length > 0) console.log(`\n${markdownHead(['Missed', 'Typed as', 'Session', 'Rank'])}`);
  for (const {text, typed, sessionId, rank} of misses)
    console.log(markdownRow([text, typed, sessionId, String(rank || 'not listed')]));
}
