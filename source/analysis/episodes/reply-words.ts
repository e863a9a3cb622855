// The words in which an agent reports on its work, in the languages and the syntax of `class-words.ts`.

export const REPORT_WORDS = {
  fix: `fixed, the fix, fixes, now passing, resolved, addressed, corrected, restored, 修好, 直しました, behoben, resuelto, resolvido`,
  add: 'implemented, built, now supports, implementad*',
  change: 'added, created, updated, changed, adjusted, replaced',
  refactor: 'renamed, simplified, migrated, migration, extracted, moved, consolidated',
  clean: 'removed, deleted, cleaned, удален*',
  ship: 'committed, pushed, merged, deployed, published, released, tagged',
  study: 'reviewed, findings, verdict, assessment',
  remember: 'remembered, saved to memory',
  watch: 'in progress, so far, healthy, queued, elapsed',
  run: 'is running, running at, running on, now running, installed, restarted, started, launched, pulled, cloned',
  plan: 'the plan, implementation plan, the spec, design doc*, my plan, proposed, my suggestion',
  /** It names the cause of a fault. */
  diagnosis: `root cause, the cause, the bug, the issue is, the issue was, the problem is, the problem was, the error is,
    see the issue, see the problem, found the issue, found the problem, found it, the culprit, was caused, caused by,
    el problema, o problema, la causa, a causa, das problem, ursache, le probleme, la cause, причина, проблема в,
    原因, 根因, 问题在, 问题是, 问题出在, 找到问题, 问题所在, 問題は, 원인, 문제는`,
  /** It owns up to a mistake. */
  admission: `youre right, you are right, youre absolutely right, you are absolutely right, youre completely right,
    youre correct, you were right, good catch, ^sorry, my mistake, my bad, my fault, my error, i was wrong, i apologize,
    apologies, i misunderstood, i misread, i missed, i forgot, i overlooked, i broke, i should have, i shouldnt have,
    i incorrectly, i mistakenly, i accidentally, tienes razon, tiene razon, tem razao, toda la razon, perdon, disculp*,
    desculp*, mi error, erro meu, hast recht, haben recht, entschuldig*, mein fehler, as raison, avez raison, desole*,
    ты прав, вы правы, моя ошибка, извин*, 你说得对, 你说的对, 您说得对, 你說得對, 你是对的, 抱歉, 对不起, 我的错, 我理解错, 我搞错,
    おっしゃる通り, おっしゃるとおり, ご指摘, 申し訳, すみません, 失礼しました, 죄송, 맞습니다, 제 실수`,
  /** It puts a choice or a draft to the user. */
  consults: `next question, first question, last question, clarifying, few questions, which approach, which option,
    which direction, which one, which do you, which would you, do you prefer, would you prefer, would you rather,
    your call, look right, sound right, sound good, does that match, does this match, does that work, my recommendation,
    id recommend, i recommend, option a, option b, option 1, option 2, two options, three options, before i start,
    prefieres, prefere, preferes, 哪种, 哪个, 倾向, どちら, どれ, いかがでしょう, 어느, 어떤`,
} as const;

/** Words after which the agent names its work. */
export const REPLY_LEAD_INS = `let me, ill, i will, im going to, lets, want me to, should i, shall i, like me to, and, then, now,
  first, done, perfect, great, excellent, i, ive, i have, successfully, both, all`;
