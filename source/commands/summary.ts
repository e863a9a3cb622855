import {briefWeek, weekOf} from '../analysis/work/week.js';
import {weekJson, workJson} from '../analysis/work/work-json.js';
import {sessionMarkdown, weekMarkdown} from '../analysis/work/work-markdown.js';
import {workOf} from '../analysis/work/work.js';
import {demoPresent} from '../analysis/live/present.js';
import {SecretMasker} from '../analysis/secrets/masker.js';
import {summarise} from '../analysis/summary.js';
import {type Command} from './command.js';

export const run: Command = async ({history, operand, selection, flags, isShared}) => {
  const logs = await history();
  const masked = async <Value>(value: Value): Promise<Value> =>
    flags.keepSecrets && !isShared ? value : new SecretMasker().json(value);
  if (!operand) {
    const whole = await weekOf(logs, selection, flags.demo ? demoPresent().now : Date.now());
    const week = await masked(flags.json || isShared ? whole : briefWeek(whole));
    return {json: () => weekJson(week), text: () => weekMarkdown(week).split('\n')};
  }
  const session = await logs.session(operand);
  const one = await masked({session: summarise(session), work: workOf(session)});
  return {json: () => workJson(one), text: () => sessionMarkdown(one).split('\n')};
};
