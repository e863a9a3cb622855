import {sumOf} from '../base/collections.js';
import {type Client} from '../formats/entry.js';
import {isObserved} from '../session/hooks/hook-run.js';
import {rowsOfKind, threadsOf, type Session} from '../session/model.js';
import {spendOf, type Spend} from '../session/usage.js';
import {lastStepOf, type LastStep} from './live/last-step.js';
import {type Placed} from './selection.js';
import {isModelWork} from './turns.js';

/** A session's own figures: they include its subagents, and records that a fork copied into it. */
export type SessionSummary = Placed &
  Spend & {
    readonly title: string;
    readonly client: Client;
    readonly entrypoint?: string;
    readonly configFolder?: string;
    /** `name@team` when the session is another's teammate. */
    readonly teammate?: string;
    readonly lastStep: LastStep;
    readonly branch?: string;
    readonly prompts: number;
    readonly toolCalls: number;
    readonly hookRuns: number;
    readonly subagents: number;
    readonly episodeLines: number;
    readonly unreadLines: number;
    /** False for a session with no prompt, in which the model did nothing but warm up. */
    readonly isListed: boolean;
  };

export function summarise(session: Session): SessionSummary {
  const {id, title, client, entrypoint, project, branch, startedAt, endedAt} = session;
  const prompts = rowsOfKind(session.main.rows, 'prompt').length;
  const inherited = new Set(
    session.subagents.flatMap(({id: agentId, inheritedFrom}) => (inheritedFrom ? [agentId] : [])),
  );
  const ownThreads = threadsOf(session).filter((thread) => !inherited.has(thread.id ?? ''));
  const hasWork = [session.main, ...session.subagents.filter(({isInternal}) => !isInternal)].some(({rows}) =>
    rows.some((row) => isModelWork(row) || (row.kind === 'notice' && row.topic === 'answer')),
  );
  return {
    id,
    title,
    client,
    entrypoint,
    project,
    forkOf: session.forkOf ?? session.copiedFrom?.id,
    configFolder: session.configFolder,
    teammate: session.teammate,
    lastStep: lastStepOf(session),
    branch,
    startedAt,
    endedAt,
    prompts,
    toolCalls: sumOf(ownThreads, ({rows}) => new Set(rowsOfKind(rows, 'tool').map(({call}) => call.id)).size),
    hookRuns: session.hookRuns.filter(isObserved).length,
    subagents: session.subagents.filter(({parentId, isUnconfirmed}) => !isUnconfirmed && !inherited.has(parentId ?? ''))
      .length,
    episodeLines: session.episodeLines.length,
    unreadLines: session.unread.length,
    isListed: prompts > 0 || hasWork || session.episodeLines.some(({session: named}) => named),
    ...spendOf(session.usage),
  };
}
