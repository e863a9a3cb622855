import {type Selection} from '../../analysis/selection.js';
import {type Row, type Session} from '../../session/model.js';
import {type Destination, type Page} from '../page.js';
import {lazyDetailPage, sessionPage, type SessionPageName} from '../pages.js';
import {type Folds, type Screen} from './state.js';
import {rowSubject} from './subjects.js';

const NO_FOLDS: Folds = {exceptions: new Set()};

export const timelineScreen = (sessionId: string, agentId?: string): Screen<'timeline'> => ({
  kind: 'timeline',
  mode: 0,
  sessionId,
  agentId,
  showsHidden: false,
  turnFolds: NO_FOLDS,
  callFolds: NO_FOLDS,
});

export const pageScreen = (page: Page, selection?: Selection): Screen<'page'> => ({
  kind: 'page',
  mode: 0,
  page,
  selection,
});

export const sessionScreen = (name: SessionPageName, sessionId: string, agentId?: string): Screen<'page'> => ({
  ...pageScreen(sessionPage(name, sessionId, agentId)),
  sessionId,
});

export const screenFor = (destination: Destination, selection?: Selection): Screen =>
  'page' in destination
    ? pageScreen(destination.page, selection)
    : {...timelineScreen(destination.place.sessionId), landing: destination};

export const detailScreen = (session: Session, row: Row, find?: string): Screen<'page'> => ({
  ...pageScreen(lazyDetailPage(session, row)),
  subject: rowSubject(session, row),
  find,
});
