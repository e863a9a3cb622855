import {spanOf} from '../../base/collections.js';
import {type Row} from '../../session/model.js';

type ToolRow = Row<'tool'>;

const isCutShort = ({call, children}: ToolRow): boolean =>
  !call.result || call.result.isAbandoned || children.some((child) => child.kind === 'hook' && child.run.endsTurn);

/** The calls of a thread's latest response. PostToolBatch fires once they have all ended, unless the turn has too. */
export class CallBatch {
  #rows: ToolRow[] = [];

  /** Without response ids, a call belongs to the batch when it was made before the last one ended. */
  takes({call, at = Infinity}: ToolRow): boolean {
    const last = this.#rows.at(-1)?.call;
    return call.responseId ? call.responseId === last?.responseId : at < (last?.result?.at ?? -Infinity);
  }

  add(row: ToolRow): void {
    this.#rows.push(row);
  }

  /** An interrupt that came while a call ran has made that call's result an error. */
  interrupt(): void {
    const endedAt = this.#endedAt();
    if (this.#rows.some(({call}) => call.result?.isError && call.result.at === endedAt)) this.#rows = [];
  }

  /** Empties the batch, and gives its first call at the time when the event fired, if it did. */
  end(): ToolRow | undefined {
    const [first] = this.#rows;
    const fired = first && !this.#rows.some(isCutShort) ? {...first, at: this.#endedAt() ?? first.at} : undefined;
    this.#rows = [];
    return fired;
  }

  #endedAt(): number | undefined {
    return spanOf(this.#rows.map(({call}) => call.result?.at)).endedAt;
  }
}
