import {assistant, attachment, call, failure, hook, result, user} from '../support/records.js';
import {writeSession, writeSubagent} from '../support/world.js';

/** Two turns, with a hook, a failure, a block, bookkeeping, and a subagent inside a subagent. */
export function writeBillingSession(): string {
  const file = writeSession([
    user('Tidy the billing module'),
    call('t1', 'Bash', {command: 'npm test'}),
    hook('PreToolUse:Bash', 't1', 'node tools/guard.mjs'),
    failure('t1', 'two specs broke in ledger.spec'),
    call('t2', 'Agent', {subagent_type: 'surveyor', description: 'Survey billing', prompt: 'Survey it'}),
    result('t2', 'done', {toolUseResult: {agentId: 'a1'}}),
    attachment('todo_reminder'),
    assistant('First **answer**\n\nwith a second paragraph'),
    user('Now push it'),
    call('t3', 'Bash', {command: 'git push --force'}),
    failure('t3', 'PreToolUse:Bash hook error: [node tools/guard.mjs]: not allowed'),
    assistant('Last answer'),
  ]);
  const audit = call('t4', 'Agent', {subagent_type: 'auditor', description: 'Audit', prompt: 'Audit it'});
  writeSubagent('a1', [user('Survey it'), audit, result('t4', 'done'), assistant('Survey finished')], {
    agentType: 'surveyor',
    toolUseId: 't2',
  });
  writeSubagent('a2', [user('Audit it'), assistant('The reconciliation drops pennies')], {
    agentType: 'auditor',
    toolUseId: 't4',
  });
  return file;
}
