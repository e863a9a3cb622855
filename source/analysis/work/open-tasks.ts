import {type Todo} from '../../formats/action.js';
import {type Session} from '../../session/model.js';
import {callsInOrder} from './calls.js';
import {spotOf, type Spotted} from './spot.js';

/** The to-do items that were neither completed nor deleted, each at the call that last changed it. */
export function openTasksOf(session: Session): Array<Spotted<Todo>> {
  let list: Array<Spotted<Todo>> = [];
  const numbered = new Map<string, Spotted<Todo>>();
  for (const {row, agentId} of callsInOrder(session)) {
    const {id, action, result} = row.call;
    if (action.kind !== 'todo' || result?.isError) continue;
    const spot = spotOf(row, agentId);
    const known = numbered.get(action.id ?? '');
    // A subagent's whole list is its own, while numbered items are shared by all threads.
    if (action.operation === 'set' && agentId === undefined)
      list = action.todos?.map((todo) => ({...todo, spot})) ?? [];
    else if (action.operation === 'add')
      numbered.set(result?.todoId ?? id, {text: action.text ?? '', status: 'pending', spot});
    else if (action.operation === 'update' && known) {
      numbered.set(action.id!, {text: action.text ?? known.text, status: action.status ?? known.status, spot});
    }
  }
  return [...list, ...numbered.values()].filter(({status}) => status === 'pending' || status === 'in_progress');
}
