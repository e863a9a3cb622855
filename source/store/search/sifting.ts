import {sumOf} from '../../base/collections.js';
import {readBytes} from '../../base/files/lines.js';
import {type LogFile} from '../../formats/discover.js';
import {classAt, runsOf, UNSPACED} from './characters.js';
import {type FilterName} from './filters.js';
import {type Query} from './query.js';
import {isSiftable, sieveOf} from './sieve.js';
import {termsOf} from './term-writer.js';

/** These are answered from lines other than the hit's own. */
const WIDE_FILTERS: readonly FilterName[] = ['tool', 'skill', 'branch', 'model'];
/** What classifying can put in a row's text that its line does not spell. */
const OWN_WORDS = 'fell to another model; the call; block; record; malformed; unknown; undefined; infinity';
const MOST_WORDS = 3;
const SAMPLES = 100;
const SAMPLE_BYTES = 32 * 1024;
const LARGEST_SHARE_KEPT = 0.2;

/** A row is a candidate by a whole run or by its parts, so only the parts are sure to be in it. */
function partsOf(run: string): string[] {
  const terms = termsOf(run);
  return classAt(run, 0) === UNSPACED || terms.length === 1 ? terms : terms.slice(1);
}

/** Words that every hit's line spells, the longest first. None where other lines could change the answer. */
export function siftingWords({wanted, excluded, filters}: Query): string[] {
  // Only a call's line tells whether a number in its result is one of Read's line numbers.
  const hasNumber = [...wanted, ...excluded].some((clause) => termsOf(clause.text).some((term) => /^\d+$/.test(term)));
  if (hasNumber || filters.some(({name}) => WIDE_FILTERS.includes(name))) return [];
  return wanted
    .flatMap((clause) => runsOf(clause.text).flatMap(partsOf))
    .filter((word) => word.length > 1 && /[^\de]/.test(word) && !OWN_WORDS.includes(word))
    .sort((a, b) => b.length - a.length)
    .slice(0, MOST_WORDS);
}

function sampleOf(file: LogFile, offset: number): Buffer[] {
  try {
    const text = readBytes(file.path, offset, SAMPLE_BYTES).toString('latin1');
    return text.split('\n').map((line) => Buffer.from(line, 'latin1'));
  } catch {
    // Whatever reads the file next reports it.
    return [];
  }
}

/** Judged from samples: a word that is also a field's name, such as `message`, is on nearly every line. */
export function isWorthSifting(files: readonly LogFile[], words: readonly string[]): boolean {
  const sieve = sieveOf(words);
  const spacing = Math.ceil(sumOf(files, ({size}) => size) / SAMPLES);
  let [offset, kept] = [0, 0];
  for (const file of files) {
    for (; offset < file.size; offset += spacing) {
      const lines = isSiftable(file) ? sampleOf(file, offset) : [];
      const bytes = sumOf(lines, ({length}) => length);
      kept += bytes > 0 ? sumOf(lines.filter(sieve), ({length}) => length) / bytes : 1;
    }
    offset -= file.size;
  }
  return kept <= SAMPLES * LARGEST_SHARE_KEPT;
}
