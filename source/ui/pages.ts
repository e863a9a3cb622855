import {type Row, type Session} from '../session/model.js';
import {type Page} from './page.js';

/** Its code is loaded when it is first opened. */
const lazyPage = (title: string, open: () => Promise<Page>): Page => ({
  title,
  load: async (context) => (await open()).load(context),
});

/** The tabs after the session list. */
export const REPORTS: readonly Page[] = [
  lazyPage('Hooks', async () => (await import('./hooks/hooks-page.js')).hooksPage),
  lazyPage('Skills', async () => (await import('./skills/skills-page.js')).skillsPage),
  lazyPage('Episodes', async () => (await import('./episodes/episodes-page.js')).episodesPage),
  lazyPage('Findings', async () => (await import('./findings/findings-page.js')).findingsPage),
  lazyPage('Retro', async () => (await import('./episodes/retro-page.js')).retroPage),
  lazyPage('Usage', async () => (await import('./usage/usage-page.js')).usagePage),
];

export const TAB_NAMES = ['Sessions', ...REPORTS.map(({title}) => title)];

export const detailPage = (session: Session, row: Row): Page =>
  lazyPage('Detail', async () => (await import('./reading/detail-page.js')).detailPage(session, row));

const SESSION_PAGES = {Subagents: 'subagentTreePage', Turns: 'turnsPage', Files: 'filesPage'} as const;

export type SessionPageName = keyof typeof SESSION_PAGES;

export const sessionPage = (name: SessionPageName, sessionId: string, known?: Session): Page => ({
  title: name,
  async load(context) {
    const [pages, session] = await Promise.all([
      import('./reading/session-pages.js'),
      known ?? context.history.session(sessionId),
    ]);
    return pages[SESSION_PAGES[name]](session).load(context);
  },
});
