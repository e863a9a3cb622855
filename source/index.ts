// The package's library: the parsing core, with no React and no SQLite.
export {ConfigurationReader} from './formats/claude/settings/reader.js';
export {type Configuration, type ConfigurationOptions} from './formats/configuration.js';
export {discover} from './formats/discover.js';
export {type LogFile} from './formats/log-file.js';
export {type Handler} from './formats/hooks/handlers.js';
export {InputError, type Problem} from './base/input-error.js';
export {episodeLineSchema, eventSchema, invocationSchema} from './formats/loggers/schemas.js';
export {toRecord, type LogRecord} from './formats/claude/records.js';
export * from './formats/claude/transcript-schemas.js';
export {type TokenCounts} from './formats/claude/usage-schema.js';

export {buildSession} from './session/build-session.js';
export {type Entry, type Source} from './formats/entry.js';
export {type Tokens} from './formats/charge.js';
export {EntryReader} from './formats/entry-reader.js';
export {loadSessions, walkSessions, type WalkOptions} from './session/walk-sessions.js';
export * from './session/model.js';
export {isObserved, type HookRun} from './session/hooks/hook-run.js';
export {scriptName} from './session/hooks/script-name.js';
export {partialReason, responsesOf, spendOf, type Spend, type Usage} from './session/usage.js';

export {type History, type RefreshableHistory} from './analysis/history.js';
export {openHistory} from './analysis/memory-history.js';
export {type Selection} from './analysis/selection.js';
export {summarise, type SessionSummary} from './analysis/summary.js';
export {usageReport, type UsageReport} from './analysis/usage/usage-report.js';

export {doctorReport, type DoctorReport} from './analysis/findings/doctor-report.js';
export {buildHookMap, resolveScriptCounts, type HookMap} from './analysis/hooks/hook-map.js';
export {percentile, type HookRow} from './analysis/hooks/hook-rows.js';
export {firingsOf} from './analysis/hooks/hook-uses.js';
export {hooksReport, type HooksReport} from './analysis/hooks/hooks-report.js';

export {analyze, type AnalyzeOptions} from './analysis/episodes/analyze.js';
export {type Episode} from './analysis/episodes/episode.js';
export {parseTranscript, type TranscriptOptions} from './analysis/episodes/parse-transcript.js';
export {recommendNode} from './analysis/episodes/recommend.js';
export {type RetroJson} from './analysis/episodes/retro.js';
export {skillsReport, type SkillsReport} from './analysis/skills/skills-report.js';

export {changedFiles, type ChangedFile} from './analysis/reading/changed-files.js';
export {costDrivers, type CostDriver} from './analysis/usage/cost-drivers.js';
export {turnCosts, type TurnCost} from './analysis/usage/turn-costs.js';

export {fileHistory} from './analysis/work/file-history.js';
export {plansOf} from './analysis/work/plans.js';
export {weekOf} from './analysis/work/week.js';
export {workOf, type Work} from './analysis/work/work.js';
export {type Action} from './formats/action.js';
export {contextReport} from './analysis/context/context-report.js';
export {threadContext} from './analysis/context/thread-context.js';
