// The package's library: the parsing core, with no React and no SQLite.
export {ConfigurationReader, type Configuration, type ConfigurationOptions} from './logs/configuration.js';
export {discover, type LogFile} from './logs/discover.js';
export {type Handler} from './logs/handlers.js';
export {InputError, type Problem} from './logs/input-error.js';
export {episodeLineSchema, eventSchema, invocationSchema} from './logs/logger-schemas.js';
export {toRecord, type LogRecord} from './logs/records.js';
export * from './logs/transcript-schemas.js';

export {buildSession} from './session/build-session.js';
export {type Entry, type Source, type Tokens} from './session/entry.js';
export {EntryReader} from './session/entry-reader.js';
export {loadSessions} from './session/load-sessions.js';
export * from './session/model.js';
export {scriptName} from './session/script-name.js';
export {spendOf, type Spend} from './session/usage.js';

export {type History} from './analysis/history.js';
export {openHistory} from './analysis/memory-history.js';
export {type Selection} from './analysis/selection.js';
export {summarise, type SessionSummary} from './analysis/summary.js';
export {usageReport, type UsageReport} from './analysis/usage-report.js';
