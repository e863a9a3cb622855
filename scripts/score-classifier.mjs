// Scores the built-in rules on a labelled half from draw-prompts.mjs. Usage: node scripts/score-classifier.mjs FILE
import {readFileSync} from 'node:fs';
import {classifyPrompt, signalOf} from '../dist/library/analysis/episodes/classify.js';
import {OUTCOME_OF_NEXT_SIGNAL} from '../dist/library/analysis/episodes/episode.js';

const prompts = JSON.parse(readFileSync(process.argv[2], 'utf8')).map((prompt) => ({
  ...prompt,
  gotClass: classifyPrompt(prompt.text),
  gotSignal: signalOf(prompt.text, prompt.isFirst),
}));
const later = prompts.filter(({isFirst}) => !isFirst);
const hasSignal = ({signal, gotSignal}) => signal === gotSignal;
const score = (name, items, agrees) => console.log(`${name}: ${items.filter(agrees).length} of ${items.length}`);

score('class', prompts, (prompt) => prompt.class === prompt.gotClass);
score('signal', prompts, hasSignal);
score('signal, first prompts left out', later, hasSignal);
score('outcome', later, ({signal, gotSignal}) => OUTCOME_OF_NEXT_SIGNAL[signal] === OUTCOME_OF_NEXT_SIGNAL[gotSignal]);
score(
  'corrections named that are right',
  later.filter(({gotSignal}) => gotSignal === 'correction'),
  hasSignal,
);
score(
  'labelled corrections found',
  later.filter(({signal}) => signal === 'correction'),
  hasSignal,
);
