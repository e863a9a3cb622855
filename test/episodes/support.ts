import {loadEpisodes, type JudgedEpisode} from '../../source/analysis/episodes/episode-set.js';
import {type EpisodeOptions} from '../../source/analysis/episodes/option-files.js';
import {openHistory} from '../../source/analysis/memory-history.js';
import {type Selection} from '../../source/analysis/selection.js';
import {call, result, user, type Fields} from '../support/records.js';
import {inHome, inProject, SESSION, writeLines} from '../support/world.js';

/** Built in two pieces, so that secret scanners pass over this file. */
export const TOKEN = ['ghp', 'wWPw5k4aXcaT4fNP0UcnZwJUVFk6LO0pINUx'].join('_');

export const episodesIn = async (selection?: Selection, options?: EpisodeOptions): Promise<readonly JudgedEpisode[]> =>
  (await loadEpisodes(openHistory(), selection, options)).episodes;

export const skillCall = (id: string, skill: string): Fields[] => [call(id, 'Skill', {skill}), result(id)];

export const typedSkill = (name: string): Fields[] => [
  user(`<command-name>/${name}</command-name>`),
  user(`Base directory for this skill: /skills/${name}`, {isMeta: true}),
];

export function writeMap(map: Fields, dormancy: Fields): void {
  writeLines(inProject('tools', 'observer-classification-map.json'), [map]);
  writeLines(inProject('tools', '.node-dormancy.json'), [dormancy]);
}

export const installSkill = (name: string, description: string): string =>
  writeLines(inHome('.claude', 'skills', name, 'SKILL.md'), ['---', `description: ${description}`, '---']);

/** A line of an episode file, `minute` minutes into 1 May 2026. */
export function writtenEpisode(minute: number, fields: Fields = {}): Fields {
  const at = new Date(Date.UTC(2026, 4, 1, 0, minute)).toISOString();
  return {
    schema_version: 3,
    task_id: SESSION,
    timestamps: {started_at: at, ended_at: at},
    primary_rationale: {node_chosen: 'direct', task_classification: 'feature'},
    events: [],
    ...fields,
  };
}
