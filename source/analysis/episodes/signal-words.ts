// The built-in keywords for what a prompt says of the turn before it. `keywordTest` gives their syntax.
import {type PromptSignal} from './episode.js';
import {anywhere, atStart, rule, type Rule} from './keywords.js';

/** Openings that look like a refusal and are none. */
export const HARMLESS =
  atStart(`no$, nope$, no thanks, no need, no idea, no preference, no rush, no problem, no worries, not bad, dont know,
  dont worry, dont forget, нет$, нет проблем`);

/** Enough by themselves. A wrong `correction` blames a good turn, so these are narrow. */
export const CORRECTIONS = [
  ...atStart(`no, nope, wrong, revert, undo, oh no, or no, wait no, stop, thats not, not quite, нет, неверно, неправильно,
    не надо, верни, откати, отмени, не то, не так`),
  ...anywhere(`thats wrong, that is wrong, this is wrong, its wrong, not what i, thats not right, thats not correct,
    thats incorrect, this is incorrect, i didnt ask, i didnt mean, i said, i told you, i meant, i asked for, i asked you,
    dont like, you forgot, you missed, you broke, you didnt, you did not, you havent, you shouldnt, you misunderstood, you never,
    why did you, why are you, why didnt you, are you sure, still doesnt, still does not, still not, still no, still isnt,
    still fail*, still broken, still get*, still see*, still show*, still the same, still wrong, didnt work, did not work,
    it doesnt work, it is not working, its not working, nothing happens, that doesnt work, didnt fix, didnt help, same error, same issue, same problem, revert that, undo that,
    redo, это не то, не так$, это не так, сделал не так, я же, я просил*, ты забыл, ты сломал, все еще не, опять не,
    не сработало, переделай`),
];

/** A correction only when the next turn also goes back over the same work. */
export const OBJECTIONS =
  anywhere(`dont, do not, shouldnt, should not, should be, should have, instead, rather, ^but, ^wait,
  ^actually, ^hmm, ^why, too, still, missing, isnt, doesnt, not, even need, unnecessary, не, вместо, зачем, слишком`);

/** How the agent opens a reply when it was wrong. */
export const ADMISSIONS = anywhere(`^youre right, ^you are right, ^youre absolutely right, ^you are absolutely right,
  ^youre correct, youre completely right, ^good catch, ^sorry, my mistake, my bad, i was wrong, i was sloppy, i apologize, my apologies,
  i misunderstood, i misread, i missed, i should have, i shouldnt have, ты прав, вы правы, моя ошибка, извин*`);

/** Tested on the prompt's first words as typed, once it is known to be no correction. */
export const REACTION_RULES: ReadonlyArray<Rule<PromptSignal>> = [
  rule('approval', atStart('no problem, no worries, not bad, нет проблем')),
  rule(
    'continuation',
    atStart('continue, go on, proceed, resume, next$, retry, try again, do option, option, дальше, далее'),
    atStart('1$, 2$, 3$, 4$, a$, b$, c$, d$'),
    anywhere('keep going, carry on, continue with, please continue, continue$, продолж*'),
  ),
  rule('neutral', atStart('ok but, okay but, yes but, yeah but, да но')),
  rule(
    'approval',
    atStart(`yes, yeah, yep, y$, sure, great, perfect, nice, cool, awesome, excellent, good, thanks, thank you, lgtm, approved,
      agreed, go$, go ahead, go for it, do it, do that, implement$, implement it, implement that, implement this$, implement changes, implement the changes,
      implement the plan, apply it, apply them, apply the changes, do all, do both, please do, lets do, lets go, fair enough, correct,
      thats correct, ok$, okay$, да, ок$, отлично, хорошо, спасибо, супер, согласен, одобряю, давай$, делай`),
    anywhere('looks good, sounds good, all good, that works, works now, that worked, it worked'),
  ),
];

/** Verbs of a request that names no class. */
export const DOING = atStart(`use, run, test, give, show, open, install, new task, запусти, покажи, новая задача`);
