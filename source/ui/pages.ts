import {type Row, type Session} from '../session/model.js';
import {type Page} from './page.js';

/** Its code is loaded when it is first opened. */
const lazyPage = (title: string, open: () => Promise<Page>): Page => ({
  title,
  load: async (context) => (await open()).load(context),
});

type Tab = {readonly name: string; readonly views: readonly Page[]};

const tab = (...views: [Page, ...Page[]]): Tab => ({name: views[0].title, views});

export const WEEK = lazyPage('Week', async () => (await import('./reading/week-page.js')).weekPage);

/** Reports that answer related questions share a tab. The session list is no page, so its tab has no views. */
export const TABS: readonly Tab[] = [
  {name: 'Sessions', views: []},
  tab(lazyPage('Hooks', async () => (await import('./hooks/hooks-page.js')).hooksPage)),
  tab(lazyPage('Skills', async () => (await import('./skills/skills-page.js')).skillsPage)),
  tab(lazyPage('Episodes', async () => (await import('./episodes/episodes-page.js')).episodesPage)),
  tab(lazyPage('Findings', async () => (await import('./findings/findings-page.js')).findingsPage)),
  tab(
    lazyPage('Retro', async () => (await import('./episodes/retro-page.js')).retroPage),
    WEEK,
    lazyPage('Compare', async () => (await import('./episodes/compare-page.js')).comparePage),
  ),
  tab(
    lazyPage('Usage', async () => (await import('./usage/usage-page.js')).usagePage),
    lazyPage('Context', async () => (await import('./context/history-page.js')).contextHistoryPage),
  ),
];

export const lazyDetailPage = (session: Session, row: Row): Page =>
  lazyPage('Detail', async () => (await import('./reading/detail-page.js')).detailPage(session, row));

export const lazyFileHistoryPage = (path: string, repository?: string): Page =>
  lazyPage('History', async () => (await import('./reading/file-history-page.js')).fileHistoryPage(path, repository));

type SessionPage = (session: Session, agentId?: string) => Page;

const SESSION_PAGES = {
  Summary: async () => (await import('./reading/summary-page.js')).summaryPage,
  Context: async () => (await import('./context/context-page.js')).contextPage,
  Subagents: async () => (await import('./reading/subagent-tree-page.js')).subagentTreePage,
  Turns: async () => (await import('./usage/turns-page.js')).turnsPage,
  Files: async () => (await import('./reading/files-page.js')).filesPage,
} as const satisfies Record<string, () => Promise<SessionPage>>;

export type SessionPageName = keyof typeof SESSION_PAGES;

export const sessionPage = (name: SessionPageName, sessionId: string, agentId?: string): Page => ({
  title: name,
  async load(context) {
    const [pageOf, session] = await Promise.all([SESSION_PAGES[name](), context.history.session(sessionId)]);
    return (pageOf as SessionPage)(session, agentId).load(context);
  },
});
