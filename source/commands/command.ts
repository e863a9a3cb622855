import {type RefreshableHistory} from '../analysis/history.js';
import {type Selection} from '../analysis/selection.js';
import {type Purpose, type SearchableHistory, type Sources} from '../store/explorer.js';
import {type FlagName, type Flags} from './flags.js';

export type Invocation = {
  /** The ID, QUERY or PROMPT of a command that takes one. */
  readonly operand: string;
  readonly flags: Flags;
  readonly selection: Selection;
  readonly sources: Sources;
  /** The answer goes to someone else, so whatever the command cuts short must be masked first. */
  readonly isShared?: boolean;
  /** For the commands that describe or serve the others. */
  readonly commands: CommandTable;
  /** Opens the index. For `usage`, files not yet indexed are read for their token counts alone. */
  readonly history: (purpose?: Purpose) => Promise<SearchableHistory & RefreshableHistory>;
};

export type Answer = {
  /** What `--json` prints. */
  readonly json?: () => unknown;
  /** Lines for people, `width` cells wide where that is known. They are made safe for a terminal when printed. */
  readonly text?: (width: number) => Iterable<string>;
  /** One line each on stderr. */
  readonly warnings?: readonly string[];
  readonly exitCode?: number;
};

/** Each file that `catalogue.ts` names exports one of these as `run`. A usage error is an `InputError`. */
export type Command = (invocation: Invocation) => Promise<Answer>;

export type CommandSpec = {
  readonly help: string;
  /** The name of the one argument that comes before the paths. */
  readonly operand?: string;
  readonly isOperandOptional?: boolean;
  readonly takesNoPaths?: boolean;
  readonly flags: readonly FlagName[];
  /** Also served by `mcp`. Only for commands that change nothing. */
  readonly isTool?: boolean;
  /** Absent for `record`, which `cli.tsx` starts before any of this is loaded. */
  readonly load?: () => Promise<{run: Command}>;
};

export type CommandTable = Readonly<Record<string, CommandSpec>>;
