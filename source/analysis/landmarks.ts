import {rowsOfKind, threadsOf, type Session} from '../session/model.js';

/** What a search hit cannot tell from its own line. */
export type Landmarks = {
  readonly hasTranscript: boolean;
  readonly agentTypes: ReadonlyArray<readonly [id: string, type: string]>;
  /** The lines of legacy subagents inside the main file. */
  readonly inlineLines: ReadonlyArray<readonly [line: number, agentId: string]>;
  readonly spills: ReadonlyArray<{readonly name: string; readonly callId: string; readonly agentId?: string}>;
};

export const landmarksOf = (session: Session): Landmarks => ({
  hasTranscript: session.hasTranscript,
  agentTypes: session.subagents.map(({id, type}) => [id, type]),
  inlineLines: session.subagents
    .filter(({id}) => id.startsWith('inline-'))
    .flatMap(({id, rows}) =>
      rows
        .flatMap((row) => [
          row.source,
          row.kind === 'tool' && row.call.result,
          ...row.children.map(({source}) => source),
        ])
        .flatMap((source) => (source ? [[source.line, id] as const] : [])),
    ),
  spills: threadsOf(session).flatMap(({id: agentId, rows}) =>
    rowsOfKind(rows, 'tool').flatMap(({call}) => {
      const name = call.result?.spillPath?.split(/[\\/]/).at(-1);
      return name ? [{name, callId: call.id, agentId}] : [];
    }),
  ),
});
