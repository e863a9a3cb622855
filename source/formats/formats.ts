import {claudeFormat} from './claude/format.js';
import {codexFormat} from './codex/format.js';
import {type Client} from './entry.js';
import {type Format} from './format.js';

/** Every client, in the order in which they are asked about a file. The last also takes hook loggers' files. */
export const FORMATS: readonly Format[] = [codexFormat, claudeFormat];

const DEFAULT_FORMAT = FORMATS.at(-1)!;

export const formatOf = (client: Client | undefined): Format =>
  FORMATS.find((format) => format.client === client) ?? DEFAULT_FORMAT;

/** Where logs are looked for when no path is given. */
export const defaultRoots = (): string[] => FORMATS.toReversed().flatMap((format) => format.roots());
