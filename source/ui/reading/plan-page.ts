import {plansOf, type Comparison, type Plan} from '../../analysis/work/plans.js';
import {planWords} from '../../analysis/work/work-words.js';
import {dayAndMinute} from '../../base/time.js';
import {type Session} from '../../session/model.js';
import {span, type Tone} from '../line.js';
import {type Item, type Page} from '../page.js';
import {blockItems, passage} from './blocks.js';
import {pathEnd} from './captions.js';
import {markdown} from './markdown.js';
import {sectionItems, spotItem} from './work-items.js';
import {plain} from './wrap.js';

/** How the run differs from the plan. What was done opens its call, and what was not opens the plan. */
export function planDifferences(sessionId: string, {files, agents, spot}: Plan, width: number): Item[] {
  const line = (mark: string, tone: Tone, name: string): Item['line'] => [
    span(`${mark} `, tone),
    span(pathEnd(name, width - 2)),
  ];
  const missed = ({notTouched}: Comparison): Item[] =>
    notTouched.map((name) => spotItem(sessionId, spot, line('○', 'warning', name), name));
  const done = (all: Comparison['asPlanned'], mark: string, tone: Tone): Item[] =>
    all.map((it) => spotItem(sessionId, it.spot, line(mark, tone, it.name), it.name));
  return [
    ...sectionItems('Planned, not changed', missed(files)),
    ...sectionItems('Changed, not planned', done(files.notPlanned, '+', 'warning')),
    ...sectionItems('Subagents planned, not started', missed(agents)),
    ...sectionItems('Subagents started, not planned', done(agents.notPlanned, '+', 'warning')),
    ...sectionItems('As planned', done([...files.asPlanned, ...agents.asPlanned], '✓', 'good')),
  ];
}

/** What the agent said that it would do, against what it then did. It fits a side pane. */
export const planPage = (session: Session): Page => ({
  title: 'Plan',
  async load() {
    const plans = plansOf(session).reverse();
    return {
      modes:
        plans.length > 1
          ? plans.map(({spot}, index) => `plan ${plans.length - index}, ${dayAndMinute(spot.at)}`)
          : undefined,
      empty: 'This session has no plan: it did not use plan mode or write plans/<run>.html.',
      layout(width, mode) {
        const plan = plans[mode] ?? plans[0];
        if (!plan) return {items: []};
        const text = blockItems(passage(plan.text, markdown), width);
        return {
          header: plain('muted')(planWords(plan), width),
          items: [
            ...planDifferences(session.id, plan, width),
            ...sectionItems(
              'The plan',
              text.map((item) => ({...spotItem(session.id, plan.spot, item.line, plan.text), ...item})),
            ),
          ].slice(1),
        };
      },
    };
  },
});
