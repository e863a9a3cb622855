import {fileHistory, type FileEdit} from '../../analysis/work/file-history.js';
import {dotted, plural, shortId} from '../../base/text/format.js';
import {safeLine} from '../../base/text/terminal-text.js';
import {titleLine} from '../../session/title.js';
import {bold, span} from '../line.js';
import {type Page} from '../page.js';
import {blockItems, type Block, type Link} from './blocks.js';
import {pathEnd} from './captions.js';
import {changeBlocks} from './change-blocks.js';
import {rowPlace} from './places.js';

const EDITS_PER_PAGE = 50;

/** The session and the prompt are named once for each run of edits that share them. */
function editBlocks(edit: FileEdit, newer: FileEdit | undefined): Block[] {
  const {session, prompt} = edit;
  const isNewSession = newer?.session !== session;
  const title: Link = {
    line: [
      bold(safeLine(session.title), 'accent'),
      span(`  ${safeLine(dotted(session.branch, shortId(session.id)))}`, 'muted'),
    ],
    open: () => ({place: {sessionId: session.id}}),
  };
  const asked: Link[] =
    prompt && prompt !== newer?.prompt
      ? [
          {
            line: [bold('▌you ', 'user'), bold(titleLine(prompt.text))],
            open: () => ({...rowPlace(session, undefined, prompt), showsDetail: true}),
          },
        ]
      : [];
  return [...(isNewSession ? [title] : []), ...asked, ...changeBlocks(session, edit)];
}

/** A file's edits in all sessions, or in all of one repository, newest first. Each is under the prompt behind it. */
export const fileHistoryPage = (path: string, repository?: string, first = 0): Page => ({
  title: first > 0 ? `from edit ${first + 1}` : 'History',
  async load({history}) {
    const next = first + EDITS_PER_PAGE;
    const {edits, hasMore} = await fileHistory(history, path, {repository}, next);
    const older: Link = {
      line: [span('→ Older edits', 'warning')],
      open: () => ({page: fileHistoryPage(path, repository, next)}),
    };
    const sections = edits.slice(first).map((edit, index, shown) => editBlocks(edit, shown[index - 1]));
    const sessions = new Set(edits.map(({session}) => session.id)).size;
    const count = `${hasMore ? 'the latest ' : ''}${plural(edits.length, 'edit')} in ${plural(sessions, 'session')}`;
    return {
      empty: `No session edited ${safeLine(path)}.`,
      layout: (width) => ({
        header: [[bold(pathEnd(path, Math.max(20, width - count.length - 2))), span(`  ${count}`, 'muted')]],
        items: (hasMore ? [...sections, [older]] : sections).flatMap((blocks) => [
          ...blockItems(blocks, width),
          {line: []},
        ]),
      }),
    };
  },
});
