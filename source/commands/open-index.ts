import {type Purpose, type Sources} from '../store/explorer.js';
import {openIndexedHistory, type IndexedHistory} from '../store/indexed-history.js';

const TERMINAL_INTERVAL_MS = 250;
const LOG_INTERVAL_MS = 2000;

/** Opens the index for a command. A build that takes a while shows its progress on stderr. */
export function openIndex(sources: Sources, purpose?: Purpose): IndexedHistory {
  let shownAt = Date.now();
  let isShown = false;
  return openIndexedHistory(sources, purpose, (share) => {
    if (!isShown && Date.now() - shownAt < TERMINAL_INTERVAL_MS) return;
    const {isTTY} = process.stderr;
    if (share === 1) return void (isShown && isTTY && process.stderr.write('\r\u001B[K'));
    if (Date.now() - shownAt < (isTTY ? TERMINAL_INTERVAL_MS : LOG_INTERVAL_MS)) return;
    process.stderr.write(`${isTTY ? '\r' : ''}observer-tui: indexing ${Math.floor(share * 100)}%${isTTY ? '' : '\n'}`);
    [shownAt, isShown] = [Date.now(), true];
  });
}
