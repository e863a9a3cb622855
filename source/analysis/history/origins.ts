import {lacksSubagents, withInheritedSubagents} from '../../session/missing-subagents.js';
import {type Session} from '../../session/model.js';
import {repositoryOf} from '../repositories.js';
import {type Placed} from '../selection.js';

/** A session with what only other sessions can tell: its repository, its origin, and the subagents that it inherited. */
export async function withOrigins(
  session: Session,
  placeOf: (id: string) => Placed | undefined,
  read: (id: string) => Promise<Session | undefined>,
): Promise<Session> {
  const {forkOf = session.forkOf ?? session.copiedFrom?.id, repository = repositoryOf(session.project)} =
    placeOf(session.id) ?? {};
  let whole: Session = {...session, forkOf, repository};
  const seen = new Set([session.id]);
  for (let id = forkOf; id !== undefined && !seen.has(id) && lacksSubagents(whole); id = placeOf(id)?.forkOf) {
    seen.add(id);
    const origin = await read(id);
    if (origin) whole = withInheritedSubagents(whole, origin);
  }
  return whole;
}
