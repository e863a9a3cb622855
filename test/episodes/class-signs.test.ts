import {expect, test} from 'vitest';
import {assistant, user} from '../support/records.js';
import {did, edit, judged, read, shell} from './turn-steps.js';

test.each([
  ['O carrinho não está somando o frete', 'bugfix'],
  ['El total sale mal y da un error al pagar', 'bugfix'],
  ['Der Export funktioniert nicht', 'bugfix'],
  ['Le panier ne fonctionne pas', 'bugfix'],
  ['结账的时候报错了', 'bugfix'],
  ['合計金額が表示されない', 'bugfix'],
  ['결제할 때 오류가 나요', 'bugfix'],
  ['给订单页添加导出按钮', 'feature'],
  ['Ajoute un bouton pour exporter', 'feature'],
  ['税の計算をリファクタリングして', 'refactor'],
  ['Refatore o cálculo do imposto', 'refactor'],
  ['Add error handling to the import', 'feature'],
])('an edit after "%s" is of class %s', async (prompt, taskClass) => {
  expect(await judged(user(prompt), edit(), assistant('OK.'))).toMatchObject([{taskClass}]);
});

test.each([
  ['¿Cómo se calcula el impuesto?', 'question'],
  ['这个函数是做什么的', 'question'],
  ['이 코드 분석해줘', 'analysis'],
  ['Analysiere das Projekt', 'analysis'],
  ['先给我一个退款功能的方案', 'planning'],
  ['I was thinking we could keep refunds in their own table. Would that be better?', 'planning'],
])('a read and a reply after "%s" are of class %s', async (prompt, taskClass) => {
  expect(await judged(user(prompt), read(), assistant('OK.'))).toMatchObject([{taskClass}]);
});

test.each([
  ['a commit message', 'bugfix', () => [...edit(), ...shell('git commit -m "fix(tax): round the rate"')]],
  ['a skill', 'planning', () => [...did('Skill', {skill: 'kit:brainstorming'}), assistant('Who pays it?')]],
  ['a spec', 'planning', () => edit('a', 'b', '/shop/docs/SPEC.md')],
  ['a guide', 'other', () => edit('a', 'b', '/shop/docs/guide.md')],
  ['a handoff', 'memory-sync', () => edit('a', 'b', '/shop/HANDOFF.md')],
  ['an install', 'other', () => [...shell('npm install'), assistant('It is ready.')]],
  ['a look at CI', 'monitoring', () => [...shell('gh run list'), assistant('Two jobs are in progress.')]],
  ['reading by shell', 'analysis', () => [...shell('rg tax'), assistant('It is in two files.')]],
])('%s makes the class %s', async (_what, taskClass, work) => {
  expect(await judged(user('The tax thing for Norway'), work())).toMatchObject([{taskClass}]);
});

test('answers in a design interview are planning, through a question on the side, until code is changed', async () => {
  const episodes = await judged(
    [user('Help me design refunds'), assistant('First question: whole orders, or single items?')],
    [user('single items'), assistant('Noted. Who may approve one?')],
    [user('What is a chargeback?'), assistant('A refund that the bank forces.')],
    [
      user('Only the shop owner, and never after the parcel has been back for thirty days'),
      assistant('Shall I start?'),
    ],
    [user('yes'), ...edit(), assistant('It is in.')],
  );
  expect(episodes.map(({taskClass}) => taskClass)).toEqual(['planning', 'planning', 'question', 'planning', 'feature']);
});

test.each([
  ['Ainda não funciona', 'OK.', 'corrected'],
  ['还是不行', 'OK.', 'corrected'],
  ['Das geht immer noch nicht', 'OK.', 'corrected'],
  ['Norvège a deux taux', 'Tu as raison.', 'admitted'],
  ['Hm, the total is blank', 'OK.', 'fault'],
  ['没问题，继续', 'OK.', 'continued'],
  ['Obrigado', 'OK.', 'approved'],
])('"%s", answered by "%s", is the evidence %s', async (prompt, reply, evidence) => {
  expect((await judged(user('Add tax'), edit(), user(prompt), assistant(reply)))[0]).toMatchObject({evidence});
});

test('edits whose text is not in the log do not undo each other', async () => {
  const [first] = await judged(user('Add tax'), edit('', ''), user('Now add regions'), edit('', ''));
  expect(first).toMatchObject({evidence: 'newTask'});
});
