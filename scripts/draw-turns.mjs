// Writes every turn under LOGS as a line to label, with none of the classifier's answers in it.
// Usage: node scripts/draw-turns.mjs LOGS > labels.jsonl
// Then fill in each line's `class`, and `corrected`: whether the user pushed back on that turn's work.
import {callRowsOf, loadSessions, rowsOfKind} from '../dist/library/index.js';
import {allRowsOf, isInterrupt, promptedTurns} from '../dist/library/analysis/turns.js';

const met = new Set();
for (const session of loadSessions([process.argv[2]]).sessions) {
  for (const turn of promptedTurns(session)) {
    const {text, at, isRewind, isQueued} = turn.prompt;
    // A fork repeats its original's turns.
    if (met.has(`${at} ${text}`)) continue;
    met.add(`${at} ${text}`);
    const calls = callRowsOf(allRowsOf(turn)).map(({call: {name, action, result}}) => ({
      name,
      subject: action.command ?? action.changes?.map(({path}) => path).join(' ') ?? action.skill,
      isRejected: result?.isRejected || undefined,
    }));
    const reply = rowsOfKind(turn.rows, 'reply').at(-1)?.text;
    const isInterrupted = turn.rows.some(isInterrupt);
    const shown = {prompt: text, isRewind, isQueued, calls, reply, isInterrupted};
    console.log(JSON.stringify({session: session.id, turn: turn.number, class: null, corrected: null, ...shown}));
  }
}
