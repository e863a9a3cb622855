import {briefWeek, weekOf, type SessionWork} from '../../analysis/work/week.js';
import {weekMarkdown} from '../../analysis/work/work-markdown.js';
import {leftWords, rangeWords, repositoryWords, sessionWords} from '../../analysis/work/work-words.js';
import {SecretMasker} from '../../analysis/secrets/masker.js';
import {projectName} from '../../analysis/selection.js';
import {safeLine} from '../../base/text/terminal-text.js';
import {titleLine} from '../../session/title.js';
import {bold, span, type Line} from '../line.js';
import {type Item, type Page} from '../page.js';
import {filesPage} from './files-page.js';
import {commitLine, summaryPage, taskItemLine} from './summary-page.js';
import {sectionItems, spotItem} from './work-items.js';

const under = (line: Line): Line => [span('  '), ...line];

function sessionItems(one: SessionWork): Item[] {
  const {id} = one.session;
  const {title, recap, commits, pullRequests, openTasks, files} = one.work;
  const pageOf =
    (name: string, page: typeof summaryPage): Item['open'] =>
    () => ({
      page: {title: name, load: async (context) => page(await context.history.session(id)).load(context)},
    });
  return [
    {
      line: [bold(titleLine(title)), span(`  ${safeLine(sessionWords(one))}`, 'muted')],
      open: pageOf('Summary', summaryPage),
    },
    ...(recap ? [spotItem(id, recap.spot, under([span(safeLine(recap.text))]))] : []),
    ...commits.map((commit) => spotItem(id, commit.spot, under(commitLine(commit)))),
    ...pullRequests.map(({url, spot}) => spotItem(id, spot, under([span(safeLine(url))]))),
    ...(files.length > 0 ? [{line: under([span(leftWords({files}), 'muted')]), open: pageOf('Files', filesPage)}] : []),
    ...openTasks.map((task) => spotItem(id, task.spot, under(taskItemLine(task)))),
  ];
}

/** What the sessions in scope left, by repository. It copies as a Markdown note with secrets masked. */
export const weekPage: Page = {
  title: 'Week',
  async load({history, selection, now}) {
    const week = await new SecretMasker().json(briefWeek(await weekOf(history, selection, now)));
    const items = week.repositories.flatMap((it) =>
      sectionItems(safeLine(projectName(it.repository)), it.sessions.flatMap(sessionItems), repositoryWords(it)),
    );
    return {
      empty: `No session did any work from ${rangeWords(week)}.`,
      copy: () => weekMarkdown(week),
      layout: () => ({
        header: items.length > 0 ? [[bold(rangeWords(week)), span('  y copies this as a note', 'muted')]] : [],
        items,
      }),
    };
  },
};
