// The built-in keywords for classes, in English and Russian. `keywordTest` gives their syntax.
import {anywhere, atStart, rule, type Rule} from './keywords.js';

/** The classes of work that changes code. */
export const CHANGES: ReadonlySet<string> = new Set(['bugfix', 'feature', 'refactor', 'cleanup']);

/** Verbs that name the class when they open a sentence. */
export const VERB_RULES: readonly Rule[] = [
  rule(
    'memory-sync',
    atStart(`init$, remember, update memory, update the memory, update your memory, sync memory, save to memory,
      update claude md, update agents md, запомни, обнови память, синхронизируй память`),
  ),
  rule(
    'release',
    atStart(`commit, push, release, deploy*, publish, ship, merge, rebase, squash, amend, stage, tag, bump, changelog,
      git commit, git push, create a pr, create pr, create the pr, open a pr, open pr, make a pr, create a pull request,
      open a pull request, create a commit, make a commit, cut a release, prepare a release, закоммить, коммит, запушь,
      выпусти, задеплой, опубликуй`),
  ),
  rule(
    'bugfix',
    atStart(
      'fix*, implement the fix, implement a fix, apply the fix, debug, repair, resolve, address, troubleshoot, исправь, почини, пофикси',
    ),
  ),
  rule(
    'planning',
    atStart(`plan, design, brainstorm*, propose, suggest, outline, think about, make a plan, create a plan, write a plan,
      draft a plan, come up with, спланируй, спроектируй, продумай, предложи, составь план`),
  ),
  rule(
    'refactor',
    atStart(`refactor*, rename, simplify, extract, move, split, migrate, switch to, reuse, restructure, reorganize, rewrite,
      convert, consolidate, dedupe, unify, inline, отрефактори, переименуй, упрости, вынеси, перенеси, перепиши`),
  ),
  rule('cleanup', atStart('clean, cleanup, remove, delete, drop, tidy, prune, get rid, удали, убери, почисти, очисти')),
  rule('monitoring', atStart('monitor, watch, poll, keep an eye, wait for, wait until, следи, проследи')),
  rule('feature', atStart('add, implement, build, support, introduce, extend, enable, добавь, реализуй, внедри')),
  rule(
    'analysis',
    atStart(`review, re review, code review, analy*, audit, explore, research, summar*, evaluate, assess, compare,
      проанализируй, изучи, исследуй, сравни`),
  ),
];

/** Verbs that say only to look. What the turn then does gives the class. */
export const LOOKING =
  atStart(`investigate, search, look, take a look, have a look, check, re check, double check, read,
  inspect, examine, verify, find, study, list, посмотри, найди, проверь, прочитай`);

/** Verbs that ask for a change of any kind. */
export const MAKING = atStart(`create, make, update, change, replace, write, generate, set up, setup, work on, improve,
  создай, сделай, напиши, обнови, измени`);

export const ASKING = [
  ...atStart(`what, whats, why, how, where, when, which, who, is, are, was, were, does, did, do we, do you, do i, can i,
    could i, should, would, will, have you, have we, has, isnt, arent, doesnt, i wonder, explain, describe, tell me, show me,
    give example, give steps, pros and cons, что, почему, зачем, как, где, когда, какой, какая, какие, сколько, объясни,
    расскажи`),
  'right ?$',
];

/** Questions that neither open a sentence nor end in a question mark. */
export const QUESTION_PHRASES = anywhere(`what happens, what is, what are, what does, how do, how does, how can, how to,
  why is, why are, why does, why do, do you think, is there, is it possible`);

export const DELIBERATION = anywhere(`should we, shall we, think we should, discuss, approach this, how about, what if,
  i suggest, id suggest, id go with, обсуд*, стоит ли`);

export const STATUS =
  anywhere(`eta, an update please, any update*, status update, ^status, the status, progress ?, stuck,
  still running, is it done, done yet, finished yet, hows it going, how is it going, monitor*, healthcheck, монитор*, статус`);

/** A review's findings, pasted back. */
export const FINDING_WORDS =
  anywhere(`1 critical, 1 high, 1 medium, 1 low, ^findings, ^finding, new findings, remaining finding*,
  ^p0, ^p1, ^p2, 1 p0, 1 p1, 1 p2, review comment*, review findings, review feedback, second pass, third pass`);

export const FAULTS =
  anywhere(`fix, fixing, bug, bugs, broken, broke, breaks, crash*, fail, fails, failing, failed, failure*, error, errors,
  exception, traceback, regression, doesnt work, dont work, didnt work, not working, does not work, isnt working,
  stopped working, no longer, reproduc*, wrong, incorrect*, flaky, hangs, not showing, doesnt show, i dont see, we lost,
  issues with, a problem, the problem, баг*, ошибк*, исправ*, почин*, падает, слома*, не работает`);

/** Words anywhere in a prompt, or in a proposal, that tell one kind of change from another. */
export const CHANGE_RULES: readonly Rule[] = [
  rule('refactor', anywhere('to refactor, with refactoring, a refactor, рефактор*')),
  rule('feature', anywhere('implement, new feature, a feature, реализ*, фич*')),
  rule('bugfix', FAULTS),
  rule('refactor', anywhere('refactor*, renam*, simplify, restructur*, rewrit*, migrat*, reuse, duplicat*, переимен*')),
  rule('feature', anywhere('add, adding, implement*, feature*, support, добав*')),
  rule('cleanup', anywhere('clean up, cleanup, remove, delete, unused, dead code, удали*, очист*')),
];

/** How the agent opens its account of a change. */
export const REPORT_RULES: readonly Rule[] = [
  rule('bugfix', anywhere('fixed, the fix, root cause, the bug, the issue was, addressed, исправ*')),
  rule('feature', anywhere('implemented, added, built, created, добав*, реализ*')),
  rule('refactor', anywhere('refactor*, renamed, simplified, migrat*, extracted, moved')),
  rule('cleanup', anywhere('removed, deleted, cleaned')),
];

/** Words anywhere in a prompt, or in a command's name, whose turn changed no code. */
export const TOPIC_RULES: readonly Rule[] = [
  rule('memory-sync', anywhere('claude md, agents md, to memory, memory sync, в память')),
  rule(
    'planning',
    anywhere(
      'brainstorm*, a plan, final plan, plan mode, planning, your suggestion*, to design, roadmap, a spec, план*, архитектур*',
    ),
  ),
  rule('analysis', anywhere('review*, analy*, investigate, overview, audit, summar*, анализ*, ревью, обзор')),
];

export const SHIPPING = anywhere(
  'commit, push, release, deploy, changelog, pull request, a pr, pr desc*, релиз*, депло*, коммит*',
);
