import {type PromptSignal} from './episode.js';

/** The first rule with a keyword in the prompt names it. `keywordTest` gives the keywords' syntax. */
export type Rule<Name extends string = string> = {readonly class: Name; readonly keywords: readonly string[]};

const list = (text: string): string[] => text.split(',').map((keyword) => keyword.trim());
const opening = (text: string): string[] => list(text).map((keyword) => `^${keyword}`);
const rule = <Name extends string>(name: Name, ...keywords: string[][]): Rule<Name> => ({
  class: name,
  keywords: keywords.flat(),
});

/** Openings that make the rest a request, whatever its verb. */
export const REQUESTS =
  list(`please, pls, can you, could you, would you, lets, let us, i want you to, i want to, id like you to,
  id like to, i would like to, i need you to, i need to, we need to, we should, id suggest we, help me, go ahead and,
  пожалуйста, давай, нужно, надо, можешь`);

/** Openings that say nothing of the task. They and the requests are taken off before `^` is tested. */
export const FILLERS =
  list(`ok, okay, yes, yeah, yep, sure, fine, great, good, cool, nice, perfect, thanks, thank you, no, oh,
  ah, hmm, hm, well, so, and, but, also, now, then, next, just, still, maybe, actually, alright, hey, hi, claude, can we,
  could we, да, нет, ок, хорошо, отлично, спасибо, а, и, ну, теперь`);

const ASKING = [
  ...opening(`what, whats, why, how, where, when, which, who, is, are, was, were, does, did, do we, do you, do i, can i,
    could i, should, would, will, have you, have we, has, isnt, arent, i wonder, explain, tell me, show me, give example,
    give steps, pros and cons, что, почему, зачем, как, где, когда, какой, какая, какие, сколько, объясни, расскажи`),
  'right ?$',
];

/** Review findings pasted back: they report faults in the work just done. */
const FINDINGS = list('1 critical, 1 high, 1 medium, 1 low, ^findings, new findings, remaining finding*');

/** What a prompt opens by asking for, by class. */
const VERBS = {
  release:
    opening(`commit, push, release, deploy*, publish, ship, merge, rebase, tag, bump, changelog, закоммить, коммит,
    запушь, выпусти, задеплой, опубликуй`),
  bugfix: opening('fix, debug, repair, resolve, address, исправь, почини, пофикси'),
  planning: opening('plan, design, brainstorm*, propose, спланируй, спроектируй, продумай, предложи'),
  refactor:
    opening(`refactor, rename, simplify, extract, move, split, migrate, switch to, reuse, restructure, reorganize,
    rewrite, отрефактори, переименуй, упрости, вынеси, перенеси, перепиши`),
  cleanup: opening(
    'clean, cleanup, remove, delete, drop, tidy, prune, revert, undo, get rid, удали, убери, почисти, очисти',
  ),
  monitoring: opening('monitor, watch, poll, keep an eye, следи, проследи'),
  feature: opening('add, implement, build, support, work on, добавь, реализуй, внедри'),
};
const STUDYING = opening('review, analy*, audit, explore, research, summar*, проанализируй, изучи, исследуй');
const LOOKING = opening('investigate, compare, search, look, take a look, have a look, сравни, посмотри, найди');
const MAKING = opening('create, make, update, change, replace, создай, сделай, напиши, обнови, измени');
const DOING = opening(`write, use, run, check, re check, test, give, read, show, open, find, generate, set up, install,
  new task, запусти, проверь, покажи, новая задача`);

const MEMORY = list(`^init$, ^remember, update memory, update the memory, update your memory, sync memory, memory sync,
  to memory, claude md, ^запомни, обнови память, в память, синхронизируй память`);
const FAULTS =
  list(`fix, fixing, bug, bugs, broken, crash*, fails, failing, failed, error, errors, exception, regression,
  doesnt work, not working, does not work, reproduc*, баг*, ошибк*, исправ*, почин*, падает, слома*, не работает`);

/** The opening verb is the best evidence, then the form of a question, then words anywhere. */
export const CLASS_RULES: readonly Rule[] = [
  ...Object.entries(VERBS).map(([name, keywords]) => rule(name, keywords)),
  rule('question', ASKING),
  rule('memory-sync', MEMORY),
  rule('bugfix', FINDINGS),
  rule('analysis', STUDYING, list('code review')),
  rule('planning', list('brainstorm*')),
  rule('refactor', list('help with refactoring, to refactor, рефактор*')),
  rule('bugfix', FAULTS),
  rule('analysis', LOOKING),
  rule(
    'release',
    list('create a pr, open a pr, make a pr, create pr, pr desc*, pull request, a release, a commit, релиз*'),
  ),
  rule('feature', MAKING),
  rule('release', list('commit, push, release, deploy, changelog, депло*, коммит*, закоммит*')),
  rule('feature', list('implement*, add, feature, features, start the work, реализ*, добав*, фич*')),
  rule('planning', list('a plan, planning, to design, roadmap, architecture, a spec, план*, архитектур*')),
  rule('refactor', list('refactor*, rename, simplify, restructure, переимен*')),
  rule(
    'analysis',
    list('review, analy*, investigate, overview, look at, ^check, compare, анализ*, ревью, проверь, обзор'),
  ),
  rule('cleanup', list('clean up, cleanup, remove, delete, unused, dead code, удали*, очист*')),
  rule('monitoring', list('monitor*, status, stuck, healthcheck, монитор*, статус')),
  rule('feature', list('make it, replace, should change')),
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
    FINDINGS,
    opening('no, nope, wrong, dont, do not, revert, undo, нет, неверно, неправильно, не надо, верни, откати, отмени'),
    list(`thats wrong, that is wrong, this is wrong, thats not what, thats not right, not what i, thats incorrect, i didnt ask,
      i said, i told you, i meant, i dont want, dont like, you forgot, you missed, you broke, you didnt, you did not,
      you shouldnt, still doesnt, still does not, still not, still fail*, still broken, still get*, still see*,
      still the same, didnt work, did not work, it doesnt work, that doesnt work, same error, revert that, undo that, redo,
      это не то, не так$, это не так, сделал не так, я же, я просил*, ты забыл, ты сломал, все еще не, опять не,
      не сработало, переделай`),
    opening('не то, не так'),
  ),
  rule(
    'continuation',
    opening(
      'continue, go on, proceed, resume, next$, retry, try again, do option, option, 1$, 2$, 3$, 4$, дальше, далее',
    ),
    list('keep going, carry on, continue with, please continue, continue$, продолж*'),
  ),
  rule('neutral', opening('ok but, okay but, yes but, yeah but, да но')),
  rule(
    'approval',
    opening(`yes, yeah, yep, y$, sure, great, perfect, nice, cool, awesome, excellent, good, thanks, thank you, lgtm, approved,
      agreed, go ahead, go for it, do it, lets do, fair enough, ok$, okay$, да, ок$, отлично, хорошо, спасибо, супер,
      согласен, одобряю, давай$`),
    list('looks good, sounds good, all good, that works, works now, that worked, it worked'),
  ),
];

/** Tested once the fillers are off, where no signal rule matched. */
export const REQUEST_RULES: ReadonlyArray<Rule<PromptSignal>> = [
  rule('neutral', ASKING),
  rule('new_task', ...Object.values(VERBS), STUDYING, LOOKING, MAKING, DOING),
];
