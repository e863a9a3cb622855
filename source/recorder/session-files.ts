import {existsSync, readdirSync} from 'node:fs';
import path from 'node:path';
import {safeName} from './run-folder.js';
import {type HookEvent} from './stdin.js';

/** One of Claude Code's files or folders, and the name of its copy inside the run folder. */
export type Copy = {readonly source: string; readonly name: string};

export type SessionFiles = {
  /** The transcript that the event is about. */
  readonly transcript: Copy;
  /** What belongs to it, and is deleted with it by Claude Code's clean-up. */
  readonly files: readonly Copy[];
  readonly folders: readonly Copy[];
};

const withSuffix = (file: string, suffix: string): string => file.replace(/(?:\.jsonl)?$/, suffix);

function beside(mainTranscript: string, name: string): Copy {
  return {source: path.join(withSuffix(mainTranscript, ''), name), name};
}

function subagentFiles({field}: HookEvent, main: string | undefined): SessionFiles | undefined {
  const id = field('agent_id');
  const given = field('agent_transcript_path');
  const fileName = id ? `agent-${safeName(id)}.jsonl` : given && path.basename(given);
  const source = given ?? (main && fileName && beside(main, path.join('subagents', fileName)).source);
  if (!source || !fileName) return undefined;
  // A workflow's agents are told apart by their folder.
  const workflow = /[\\/]subagents[\\/](workflows[\\/][\w-]+)[\\/][^\\/]+$/.exec(source)?.[1] ?? '';
  const name = path.join('subagents', workflow, fileName);
  return {
    transcript: {source, name},
    files: [{source: withSuffix(source, '.meta.json'), name: withSuffix(name, '.meta.json')}],
    folders: main ? [beside(main, 'tool-results')] : [],
  };
}

/** What to copy for an event; nothing when it names no transcript. */
export function sessionFiles(event: HookEvent): SessionFiles | undefined {
  const main = event.field('transcript_path');
  if (event.name === 'SubagentStop') return subagentFiles(event, main);
  if (!main) return undefined;
  return {
    transcript: {source: main, name: 'transcript.jsonl'},
    files: [],
    // Subagents too, since one that was interrupted fires no SubagentStop.
    folders: ['subagents', 'tool-results'].map((name) => beside(main, name)),
  };
}

/** Every regular file in a folder, at any depth. Links are not followed. */
export function filesUnder(folder: Copy): Copy[] {
  if (!existsSync(folder.source)) return [];
  return readdirSync(folder.source, {withFileTypes: true}).flatMap((child) => {
    const copy = {source: path.join(folder.source, child.name), name: path.join(folder.name, child.name)};
    if (child.isDirectory()) return filesUnder(copy);
    return child.isFile() ? [copy] : [];
  });
}
