import {claudeReader} from './claude/log-reader.js';
import {codexReader} from './codex/log-reader.js';
import {type Client} from './entry.js';
import {type LogReader} from './format.js';

/** Kept apart from `FORMATS`, so that a command which finds its answer in the index loads no classifier. */
const LOG_READERS: Record<Client, LogReader> = {'claude-code': claudeReader, codex: codexReader};

export const readerOf = (client: Client): LogReader => LOG_READERS[client];
