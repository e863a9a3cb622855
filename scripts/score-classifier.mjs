// Scores classes and outcomes against the labels added to the output of draw-turns.mjs.
// Usage: node scripts/score-classifier.mjs LOGS LABELS [--misses]
// A turn whose `class` is left null has no clear class, and counts only for outcomes.
import {readFileSync} from 'node:fs';
import {loadEpisodes} from '../dist/library/analysis/episodes/episode-set.js';
import {openHistory} from '../dist/library/index.js';

const [logs, labels, showsMisses] = process.argv.slice(2);
const history = openHistory([logs]);
const turns = [];
const bySession = new Map();
for (const line of readFileSync(labels, 'utf8').trim().split('\n')) {
  const label = JSON.parse(line);
  const {session} = label;
  if (!bySession.has(session)) bySession.set(session, (await loadEpisodes(history, {session})).episodes);
  turns.push({label, ...bySession.get(session).find(({turn}) => turn === label.turn)});
}

function score(name, items, agrees) {
  console.log(`${name}: ${items.filter(agrees).length} of ${items.length}`);
  for (const item of showsMisses ? items.filter((own) => !agrees(own)) : []) {
    const prompt = item.label.prompt.slice(0, 70).replace(/\s+/g, ' ');
    console.log(
      `  ${turns.indexOf(item)} labelled ${item.label.class}, got ${item.taskClass} ${item.evidence}: ${prompt}`,
    );
  }
}

const clear = turns.filter(({label}) => label.class);
const corrected = turns.filter(({label}) => label.corrected);
const rework = turns.filter(({outcome}) => outcome === 'rework');
console.log(`turns: ${turns.length}, classed as other: ${turns.filter(({taskClass}) => taskClass === 'other').length}`);
score('class is right', clear, ({label, taskClass}) => label.class === taskClass);
score('corrected turns shown as setbacks', corrected, ({outcome}) => outcome === 'rework' || outcome === 'partial');
score('rework that was labelled corrected', rework, ({label}) => label.corrected);
