import {type PromptSignal} from './episode.js';

/** The first rule with a keyword in the prompt names it. `keywordTest` gives the keywords' syntax. */
export type Rule<Name extends string = string> = {readonly class: Name; readonly keywords: readonly string[]};

const list = (text: string): string[] => text.split(',').map((keyword) => keyword.trim());
const opening = (text: string): string[] => list(text).map((keyword) => `^${keyword}`);
const rule = <Name extends string>(name: Name, ...keywords: string[][]): Rule<Name> => ({
  class: name,
  keywords: keywords.flat(),
});

/** Openings that say nothing of the task. They are taken off before `^` is tested. */
export const FILLERS =
  list(`ok, okay, yes, yeah, yep, sure, fine, great, good, cool, nice, perfect, thanks, thank you, oh,
  ah, hmm, hm, so, and, but, also, now, then, next, just, actually, alright, hey, hi, claude, please, pls, can you, could you,
  would you, can we, could we, lets, let us, i want you to, i want to, id like you to, id like to, i need you to, i need to,
  we need to, we should, help me, go ahead and, да, ок, хорошо, отлично, спасибо, а, и, ну, теперь, пожалуйста, давай,
  нужно, надо, можешь`);

const ASKING =
  opening(`what, whats, why, how, where, when, which, who, is, are, was, were, does, did, do we, do you, do i,
  can i, could i, should, would, will, have you, have we, has, isnt, arent, explain, tell me, give example, give steps, give me an example,
  что, почему, зачем, как, где, когда, какой, какая, какие, сколько, объясни, расскажи`);

/** What a prompt opens by asking for, by class. */
const VERBS = {
  release:
    opening(`commit, push, release, deploy*, publish, ship, merge, rebase, tag, bump, changelog, закоммить, коммит,
    запушь, выпусти, задеплой, опубликуй`),
  bugfix: opening('fix, debug, repair, resolve, address, исправь, почини, пофикси'),
  planning: opening('plan, design, brainstorm*, propose, спланируй, спроектируй, продумай, предложи'),
  refactor:
    opening(`refactor, rename, simplify, extract, move, split, migrate, restructure, reorganize, rewrite, отрефактори,
    переименуй, упрости, вынеси, перенеси, перепиши`),
  cleanup: opening('clean, cleanup, remove, delete, drop, tidy, prune, get rid, удали, убери, почисти, очисти'),
  monitoring: opening('monitor, watch, poll, keep an eye, следи, проследи'),
  feature: opening('add, implement, build, support, work on, добавь, реализуй, внедри'),
  analysis: opening(`review, analy*, investigate, audit, compare, explore, research, search, summar*, look, take a look,
    have a look, проанализируй, изучи, исследуй, сравни, посмотри, найди`),
};
const OTHER_VERBS =
  opening(`create, make, write, update, change, replace, use, run, check, test, give, read, show, open, find,
  generate, set up, install, new task, создай, сделай, напиши, обнови, измени, запусти, проверь, покажи, новая задача`);

/** The opening verb is the best evidence, then the form of a question, then words anywhere. */
export const CLASS_RULES: readonly Rule[] = [
  rule(
    'memory-sync',
    list(`^init$, ^remember, update memory, update the memory, update your memory, sync memory, memory sync, to memory,
      update claude md, update the claude md, to claude md, ^запомни, обнови память, в память, синхронизируй память`),
  ),
  ...Object.entries(VERBS)
    .filter(([name]) => name !== 'analysis')
    .map(([name, keywords]) => rule(name, keywords)),
  rule('question', ASKING),
  rule('analysis', list('code review, ^review, ^audit, ^analy*, ^проанализируй')),
  rule('refactor', list('help with refactoring, to refactor, рефактор*')),
  rule(
    'bugfix',
    list(`fix, fixing, bug, bugs, broken, crash*, fails, failing, failed, error, errors, exception, regression, doesnt work,
      not working, does not work, reproduc*, 1 medium, 1 high, 1 low, баг*, ошибк*, исправ*, почин*, падает, слома*, не работает`),
  ),
  rule('analysis', VERBS.analysis),
  rule(
    'release',
    list(
      `commit, push, a pr, the pr, pr desc*, pull request, release, deploy, changelog, релиз*, депло*, коммит*, закоммит*`,
    ),
  ),
  rule('feature', list('implement*, add, feature, features, start the work, реализ*, добав*, фич*')),
  rule('planning', list('a plan, planning, brainstorm*, to design, roadmap, architecture, a spec, план*, архитектур*')),
  rule('refactor', list('refactor*, rename, simplify, restructure, переимен*')),
  rule(
    'analysis',
    list('review, analy*, investigate, overview, look at, check, compare, анализ*, ревью, проверь, обзор'),
  ),
  rule('cleanup', list('clean up, cleanup, remove, delete, unused, dead code, удали*, очист*')),
  rule('monitoring', list('monitor*, status, healthcheck, монитор*, статус')),
  rule(
    'feature',
    opening('create, make, update, change, replace, создай, сделай, напиши, обнови, измени'),
    list('make it, replace'),
  ),
  rule('question', list('?, why, how do, how to, what is, почему')),
];

/** Tested on the prompt's first words as typed. A wrong `correction` blames a good turn, so its keywords are narrow. */
export const SIGNAL_RULES: ReadonlyArray<Rule<PromptSignal>> = [
  rule('approval', opening('no problem, no worries, not bad, нет проблем')),
  rule(
    'neutral',
    opening('no$, nope$, no thanks, no need, no idea, no rush, dont know, dont worry, dont forget, нет$'),
  ),
  rule(
    'correction',
    opening(`no, nope, wrong, dont, do not, revert, undo, 1 medium, 1 high, 1 low, нет, неверно, неправильно, не надо, верни,
      откати, отмени`),
    list(`thats wrong, that is wrong, this is wrong, thats not what, thats not right, not what i, thats incorrect, i didnt ask,
      i said, i told you, i meant, i dont want, you forgot, you missed, you broke, you didnt, you did not, you shouldnt,
      still doesnt, still does not, still not, still fail*, still broken, still get*, still see*, still the same, didnt work,
      did not work, it doesnt work, that doesnt work, same error, revert that, undo that, redo, не то, не так, я же, я просил*,
      ты забыл, ты сломал, все еще не, опять не, не сработало, переделай`),
  ),
  rule(
    'continuation',
    list(`^continue, ^go on, ^proceed, ^resume, ^next$, ^retry, ^try again, keep going, carry on, continue with, please continue,
      continue$, ^do option, ^option, продолж*, ^дальше, ^далее`),
  ),
  rule('neutral', opening('ok but, okay but, yes but, yeah but, да но')),
  rule(
    'approval',
    opening(`yes, yeah, yep, y$, sure, great, perfect, nice, cool, awesome, excellent, good, thanks, thank you, lgtm, approved,
      agreed, go ahead, go for it, do it, lets do, fair enough, ok$, okay$, да, ок$, отлично, хорошо, спасибо, супер, согласен,
      одобряю, давай$`),
    list('looks good, sounds good, all good, that works, it works, works now, that worked, it worked'),
  ),
];

/** Tested once the fillers are off, where no signal rule matched. */
export const REQUEST_RULES: ReadonlyArray<Rule<PromptSignal>> = [
  rule('neutral', ASKING),
  rule('new_task', ...Object.values(VERBS), OTHER_VERBS),
];
