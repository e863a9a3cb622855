// The words that tell what a prompt says of the turn before it, in the languages and the syntax of `class-words.ts`.

export const REACTION_WORDS = {
  /** They count only where they open the prompt. */
  refusal: `^no, ^nope, ^nah, ^wrong, ^revert, ^undo, ^stop, ^not quite, ^not that, ^not really, ^not exactly,
    ^dont, ^do not, ^i dont want, ^不要, ^别, ^nao$,
    ^nein, ^non, ^нет, ^не надо, ^верни, ^откати, ^отмени, ^стоп, ^不$, ^不是, ^不行, ^いや, ^いいえ, ^いえ, ^아니`,
  /** They look like a refusal and are none. */
  harmless: `no thanks, no need, no idea, no preference, no rush, not right now, no more, no changes, no its fine, no thats fine,
    dont know, dont worry, dont forget, not sure, no se, no hace falta`,
  /** The agent did the wrong thing. Enough by themselves: a wrong `correction` blames a good turn, so these are narrow. */
  correction: `^thats not, ^that is not, ^this is not, thats wrong, that is wrong, this is wrong, its wrong, not what i,
    not right, not correct, thats incorrect, this is incorrect, i didnt ask, i didnt mean, i didnt say, i didnt want,
    i said, i told you, i meant, ^i mean, i asked for, i asked you, dont like, you forgot, you missed, you broke, you didnt,
    you did not, you havent, you shouldnt, you misunderstood, you never, you ignored, you removed, you deleted,
    you were supposed, you should have, why did you, why are you, why didnt you, why would you, are you sure,
    revert that, undo that, change it back, put it back, ^redo, wtf, still too, no es eso, no es lo que, esta mal, te dije,
    te pedi, no entendiste, no me gusta, nao e isso, nao era, nao entendeu, nao gostei, esta errado, eu pedi, eu disse,
    voce esqueceu, stimmt nicht, ist falsch, ich meinte, du hast vergessen, pas ca, pas ce que, je tai dit, as oublie,
    это не то, ^не то, не так$, это не так, сделал не так, неверно, неправильно, я же, я просил*, ты забыл, ты сломал,
    ты не, не нравится, переделай, 不对, 不對, 错了, 錯了, 我的意思, 我说的是, 我是说, 我要的是, 不是这, 不是让你, 你没有, 你忘, 改回,
    違う, 違います, 間違って, じゃなくて, という意味, 戻して, 아니라, 아니야, 틀렸, 잘못, 되돌려`,
  /** A fault outlived its fix. Enough by themselves too. */
  persists: `still doesnt, still does not, still dont, still not, still no, still isnt, still cant, still fail*,
    still broken, still get*, still see*, still show*, still the same, still wrong, still happen*, still look*,
    still has, still having, still missing, still crash*, still error*, still says, didnt work, did not work,
    it doesnt work, it is not working, its not working, that doesnt work, nothing happen*, nothing changed, no change$,
    didnt fix, didnt help, not fixed, same error, same issue, same problem, same result, its worse, even worse, oh no,
    sigue sin, sigue igual, sigue fallando, sigue dando, todavia no, aun no, mismo error, no funciono, ainda nao,
    ainda esta, continua sem, continua com, continua dando, nao funcionou, nao deu certo, mesmo erro, immer noch,
    toujours pas, meme erreur, все еще, все равно не, опять, по прежнему, не сработало, не помогло, ничего не изменилось, ничего не происходит,
    还是不, 还是没, 还是有, 还是会, 还是报, 还是一样, 還是不, 還是沒, 還是一樣, 仍然, 依然, 依旧, 没有变化, 没效果,
    直ってない, 直っていない, 変わらない, 変わりません, 変わっていない, 変わってない, まだ動, 同じエラー, 아직도, 여전히, 그대로야, 똑같`,
  /** A correction only beside other signs. */
  objection: `dont, do not, shouldnt, should not, should be, should have, supposed to, instead, rather, but, ^wait,
    ^actually, ^hmm, ^why, too, still, again, missing, isnt, arent, doesnt, didnt, cant, not, even need, unnecessary,
    pero, mas, nao, en vez, em vez, deberia, deveria, falta*, demasiado, todavia, ainda, sigue, aber, nicht, statt, fehlt,
    mais, pas, plutot, trop, manque, не, но, вместо, зачем, слишком, 但是, 不要, 不用, 没有, 沒有, 应该, 太, 还是,
    まだ, でも, けど, ない, ません, すぎ, ではなく, 근데, 말고, 너무, 아직, 않`,
  /** They count only where they open the prompt. */
  approval: `^yes, ^yeah, ^yep, ^yup, ^y$, ^sure, ^great, ^perfect, ^nice, ^cool, ^awesome, ^excellent, ^good, ^thanks,
    ^thank you, ^lgtm, ^approve*, ^agree*, ^i agree, ^go$, ^go ahead, ^go for it, ^do it, ^do that, ^implement$,
    ^implement it, ^implement that, ^implement this$, ^implement the plan, ^implement changes, ^implement the changes,
    ^apply it, ^apply them, ^apply the changes, ^do all, ^do both, ^please do, ^lets do, ^lets go, ^fair enough,
    ^correct$, ^thats correct, ^ok, ^okay, ^no problem, ^no worries, ^not bad, ^looks good, ^sounds good, ^all good,
    ^that works, ^it works, ^works, ^that worked, ^it worked, ^si$, ^sim, ^vale, ^dale, ^perfecto, ^perfeito, ^gracias,
    ^obrigad*, ^otimo, ^ja$, ^danke, ^passt, ^oui, ^merci, ^parfait, ^vas y, ^да, ^ок, ^отлично, ^хорошо, ^спасибо, ^супер,
    ^согласен, ^одобряю, ^давай$, ^делай, ^нет проблем, ^好$, ^好的, ^可以$, ^是的, ^对$, ^同意, ^谢谢, ^没问题, ^很好, ^はい,
    ^ありがとう, ^お願いします, ^네$, ^응, ^좋아, ^고마워`,
  continuation: `^continue, ^go on, ^proceed, ^resume, ^next$, ^retry, ^try again, keep going, carry on, ^continua$,
    ^continuar, ^sigue$, ^adelante, ^prossiga, weiter, ^дальше, ^далее, продолж*, 继续, 繼續, 続けて, 進めて, 계속, 진행해`,
} as const;
