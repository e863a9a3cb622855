import {type Row} from '../../session/model.js';

/** Where a row is in its session, in a form that can be stored. */
export type Spot = {
  readonly agentId?: string;
  readonly callId?: string;
  readonly source: {readonly file: string; readonly line: number};
  readonly at?: number;
};

export type Spotted<Item> = Item & {readonly spot: Spot};

export const spotOf = (row: Row, agentId?: string): Spot => ({
  agentId,
  callId: row.kind === 'tool' ? row.call.id : undefined,
  source: {file: row.source.file, line: row.source.line},
  at: row.at,
});
