import {setTimeout as sleep} from 'node:timers/promises';
import {withOrigins} from '../analysis/history/origins.js';
import {describeError} from '../base/input-error.js';
import {type Session} from '../session/model.js';
import {largeTranscriptOf, type ListedSession} from '../session/session-list.js';
import {missingSession} from '../session/session-reader.js';
import {expectSessionOf} from './v8-flags.js';
import {type Followed, type OnProgress} from './explorer.js';
import {LiveReader} from './live-reader.js';
import {type IndexService} from './index-thread.js';
import {heldSessions, WORTH_HOLDING_BYTES} from './held-sessions.js';
import {previewOf} from './preview.js';
import {type StatusFeed} from './status-feed.js';
import {type Thread} from './threads.js';

/** A large session that keeps growing may take only part of the screen's time. */
const LONGEST_REST_MS = 300;
const FRAME_MS = 50;
const PROGRESS_EVERY_MS = 100;

function sessionOf({reader: {session, problems, id}}: LiveReader): Session {
  if (session) return session;
  throw missingSession(id, problems);
}

/** Undefined when `signal` ended the reading. */
function readHeld(
  held: LiveReader,
  {parts, bytes}: ListedSession,
  {signal, onProgress}: {signal?: AbortSignal; onProgress?: OnProgress},
): Promise<Session | undefined> {
  expectSessionOf(bytes);
  const tell = (): unknown => signal?.aborted || onProgress?.(Math.min(1, held.reader.bytesRead / bytes));
  const timer = setInterval(tell, PROGRESS_EVERY_MS);
  return held
    .use(parts, () => (signal?.aborted ? undefined : sessionOf(held)), signal)
    .finally(() => clearInterval(timer));
}

/** Reads sessions on the screen's thread, without holding up its keys. */
export class ScreenReader {
  readonly #thread: Thread<IndexService>;
  readonly #feed: StatusFeed;
  /** Sessions that a fork takes subagents from. */
  readonly #origins = new Map<string, Promise<Session | undefined>>();

  constructor(thread: Thread<IndexService>, feed: StatusFeed) {
    this.#thread = thread;
    this.#feed = feed;
  }

  async session(id: string, onProgress?: OnProgress): Promise<Session> {
    return this.#withOrigins(await this.#read(id, onProgress));
  }

  async #read(prefix: string, onProgress?: OnProgress): Promise<Session> {
    const listed = await this.#thread.call((remote) => remote.find(prefix));
    const held = heldSessions.get(listed.id) ?? new LiveReader(listed.id);
    return (await readHeld(held, listed, {onProgress}))!;
  }

  #withOrigins(session: Session): Promise<Session> {
    const read = (id: string): Promise<Session | undefined> =>
      this.#origins.getOrInsertComputed(id, () => this.#read(id).catch(() => undefined));
    return withOrigins(session, (id) => this.#feed.summaryOf(id), read);
  }

  /** Tells of a session, and again whenever it changes, until `signal` ends it. */
  async follow(
    id: string,
    signal: AbortSignal,
    tell: (update: Followed) => void,
    onProgress?: OnProgress,
  ): Promise<void> {
    const [{call}, feed] = [this.#thread, this.#feed];
    const held = heldSessions.get(id) ?? new LiveReader(id);
    let isShared = false;
    let told: Session | undefined;
    const show = async (session: Session | undefined): Promise<void> => {
      if (signal.aborted || !session || session === told) return;
      tell({session: await this.#withOrigins((told = session)), isWhole: true});
    };
    // When the index has this thread read new lines, they are drawn before its figures are computed.
    held.onRead = async () => {
      if (!told || signal.aborted || held.reader.session === told) return;
      await show(held.reader.session);
      await sleep(FRAME_MS);
    };
    while (!signal.aborted) {
      const known = feed.summaryOf(id);
      const startedAt = performance.now();
      const isFirst = !told;
      try {
        const listed = await call((remote) => remote.find(id));
        if (signal.aborted) break;
        if (!isShared && listed.bytes >= WORTH_HOLDING_BYTES) {
          // The index then leaves this session's jobs to this thread, and keeps no second copy of it.
          heldSessions.set(id, held);
          isShared = true;
          await call((remote) => remote.show(id));
        }
        const large = isFirst && held.reader.parts.length === 0 ? largeTranscriptOf(listed) : undefined;
        const preview = large && previewOf(large);
        if (preview) tell({session: preview, isWhole: false});
        await show(await readHeld(held, listed, {signal, onProgress: isFirst ? onProgress : undefined}));
      } catch (error) {
        told = undefined;
        tell({error: describeError(error)});
      }
      if (!isFirst)
        await sleep(Math.min(performance.now() - startedAt, LONGEST_REST_MS), undefined, {ref: false, signal}).catch(
          () => {},
        );
      await feed.changeOf(id, known, signal);
    }
    if (!isShared) return;
    heldSessions.delete(id);
    await call((remote) => remote.hide(id)).catch(() => {});
  }
}
