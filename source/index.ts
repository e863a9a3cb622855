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

export {doctorReport, type DoctorReport} from './analysis/findings/doctor-report.js';
export {buildHookMap, resolveScriptCounts, type HookMap} from './analysis/hooks/hook-map.js';
export {percentile, type HookRow} from './analysis/hooks/hook-rows.js';
export {firingsOf} from './analysis/hooks/hook-uses.js';
export {hooksReport, type HooksReport} from './analysis/hooks/hooks-report.js';

export {analyze} from './analysis/episodes/analyze.js';
export {type Episode} from './analysis/episodes/episode.js';
export {parseTranscript, type TranscriptOptions} from './analysis/episodes/parse-transcript.js';
export {recommendNode} from './analysis/episodes/recommend.js';
export {type RetroJson} from './analysis/episodes/retro.js';
export {skillsReport, type SkillsReport} from './analysis/skills/skills-report.js';

export {changedFiles, type ChangedFile} from './analysis/reading/changed-files.js';
export {costDrivers, type CostDriver} from './analysis/reading/cost-drivers.js';
export {turnCosts, type TurnCost} from './analysis/reading/turn-costs.js';
