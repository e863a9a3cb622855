import {expect, test} from 'vitest';
import {REQUEST_WORDS, TOPIC_WORDS} from '../../source/analysis/episodes/class-words.js';
import {phraseScanner} from '../../source/analysis/episodes/phrase-scanner.js';
import {REPORT_WORDS} from '../../source/analysis/episodes/reply-words.js';
import {REACTION_WORDS} from '../../source/analysis/episodes/signal-words.js';

const scan = phraseScanner(
  [{lead: 'please', verb: '^ship', stem: 'migrat*', last: 'done$', fault: 'error, nao abre, 报错', fine: 'error page'}],
  ['lead'],
);

test.each([
  ['Please ship it', ['lead', 'verb']],
  ['The ship sails', []],
  ['It is ready. Ship it', ['verb']],
  ['Migrations are done', ['stem', 'last']],
  ['done with care', []],
  ['an error page', ['fine']],
  ['see src/error.ts and on_error', []],
  ['NÃO ABRE', ['fault']],
  ['登录时报错了', ['fault']],
  ['', []],
])('"%s" holds the cues %j', (text, cues) => {
  expect([...scan(text).cues]).toEqual(cues);
});

test('the opening ends with the first phrase that is no lead-in', () => {
  expect([...scan('Please, ship the migration').opening]).toEqual(['lead', 'verb']);
});

test('every built-in phrase can be found', () => {
  const lists = [REQUEST_WORDS, TOPIC_WORDS, REPORT_WORDS, REACTION_WORDS].flatMap((words) => Object.values(words));
  const phrases = lists.flatMap((list) => list.split(/,\s*/));
  const isFound = (phrase: string): boolean =>
    phraseScanner([{cue: phrase}], [])(phrase.replace('*', 'xy')).cues.has('cue');
  expect(phrases.filter((phrase) => !isFound(phrase))).toEqual([]);
});
