import {projectName} from '../../analysis/selection.js';
import {dotted} from '../../base/text/format.js';
import {safeLine} from '../../base/text/terminal-text.js';
import {formatOf} from '../../formats/formats.js';
import {rangeName} from '../state/date-ranges.js';
import {listedTitle, type State} from '../state/state.js';

/** The scope in a few words; empty when there is none. */
export function scopeName(state: State): string {
  const {session, project, repository = project, client} = state.selection;
  return dotted(
    session ? listedTitle(state, session) : repository && safeLine(projectName(repository)),
    client && formatOf(client).title,
    rangeName(state.selection),
  );
}
