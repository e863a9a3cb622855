// What a session shows when it is known only from an episode file.
import {sumOf} from '../base/collections.js';
import {dotted, plural} from '../base/text/format.js';
import {type Entry} from '../formats/entry.js';
import {episodeFieldsSchema, type EpisodeFields, type EventFields} from './episode-fields.js';
import {choiceOf, DIRECT, eventsOfKind, latestLines, scriptRunsOf} from './episode-lines.js';

type Lines = ReadonlyArray<Entry<'episode'>>;

const listed = (counts: EventFields['counts']): string =>
  [...(counts ?? [])].map(([name, count]) => `${name} ${count}`).join(', ');

function eventLine({kind, counts, tool, skill, subagent_type: agentType, summary}: EventFields): string {
  const subject = dotted(tool ?? skill ?? agentType ?? undefined, summary ?? undefined, listed(counts));
  return [kind?.replaceAll('_', ' '), subject].filter(Boolean).join(': ');
}

function headline(fields: EpisodeFields): string {
  const {taskClass, node, recommended} = choiceOf(fields);
  const counted = (count: number, noun: string): string | false => count > 0 && plural(count, noun);
  const firings = eventsOfKind(fields, 'hook_fired').flatMap(({counts}) => [...(counts?.values() ?? [])]);
  return dotted(
    taskClass,
    node === DIRECT ? 'no skill' : `skill ${node}`,
    recommended && `recommended ${recommended}`,
    counted(fields.task_size?.tool_calls ?? 0, 'call'),
    counted(sumOf(firings, Number), 'hook firing'),
    counted(eventsOfKind(fields, 'error').length, 'error'),
    eventsOfKind(fields, 'interrupt').length > 0 && 'interrupted',
  );
}

function textOf(fields: EpisodeFields): string {
  const scripts = scriptRunsOf(fields).map(([script, observed, inferred]) => {
    const runs = dotted(observed > 0 && `${observed} observed`, inferred > 0 && `${inferred} inferred`);
    return `hook script: ${script} · ${runs}`;
  });
  return [headline(fields), ...(fields.events ?? []).map(eventLine), ...scripts].filter(Boolean).join('\n');
}

/** A notice for each episode: one line of summary, then a line for each event and hook script. */
export const episodeNotices = (lines: Lines): Array<{readonly line: Entry<'episode'>; readonly text: string}> =>
  latestLines(lines).map((line) => ({line, text: textOf(episodeFieldsSchema.parse(line.episode))}));

/** Episodes name no project, but a project keeps its episode files in `docs/observer/`. */
export const episodeProject = (lines: Lines): string | undefined =>
  lines.map(({file}) => /^(.+)[\\/]docs[\\/]observer[\\/][^\\/]+$/.exec(file)?.[1]).find(Boolean);

/** Such as `5 episodes: feature, bugfix`, with the most common class first. */
export function episodeTitle(lines: Lines): string | undefined {
  const classes = latestLines(lines).map(({episode}) => choiceOf(episodeFieldsSchema.parse(episode)).taskClass);
  const byCount = [...Map.groupBy(classes, String)].sort((a, b) => b[1].length - a[1].length).map(([name]) => name);
  return classes.length > 0 ? `${plural(classes.length, 'episode')}: ${byCount.join(', ')}` : undefined;
}
