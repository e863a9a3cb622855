import {claudeRecording} from './claude/recording.js';
import {codexRecording} from './codex/recording.js';
import {type Client} from './entry.js';
import {type Recording} from './recording.js';

export const RECORDINGS: Readonly<Record<Client, Recording>> = {'claude-code': claudeRecording, codex: codexRecording};

/** A hook command or an event that names no client is Claude Code's. */
export const DEFAULT_CLIENT: Client = 'claude-code';

export const recordingOf = (client: Client = DEFAULT_CLIENT): Recording => RECORDINGS[client];

export const isRecordedClient = (name: string | undefined): name is Client => Object.hasOwn(RECORDINGS, name ?? '');
