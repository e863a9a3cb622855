import {VOCABULARIES} from '../../formats/vocabularies.js';
import {threadsOf, type Session} from '../../session/model.js';
import {activationsIn} from '../skills/activations.js';
import {sighting, type Sighting} from './finding.js';
import {readingTexts, toldText, type SeenRun} from './run-checks.js';
import {type SetUp} from './set-up.js';
import {compacted} from './sighting-groups.js';
import {mentionedSkills} from './skill-mentions.js';

/** What one session shows about skills. Whether one is installed today is decided in the report. */
export type SkillFacts = {
  /** The skills that the client offered the model. */
  readonly listed: readonly string[];
  /** Skills that hooks named, and that the session neither listed nor used. `isRefused`: a call found no such skill. */
  readonly named: ReadonlyArray<{
    readonly skill: string;
    readonly isRefused: boolean;
    readonly sightings: readonly Sighting[];
  }>;
};

const bareName = (name: string): string => name.slice(name.lastIndexOf(':') + 1).toLowerCase();

export function skillFacts(session: Session, runs: readonly SeenRun[]): SkillFacts {
  const {isUnknownSkill} = VOCABULARIES[session.client];
  const activations = threadsOf(session).flatMap(({rows}) => activationsIn(rows));
  const used = activations.filter(({isFailed}) => !isFailed).map(({skill}) => skill);
  const known = new Set([...session.listedSkills, ...used].map(bareName));
  const refused = activations
    .filter(({row, isFailed}) => isFailed && row.kind === 'tool' && isUnknownSkill(row.call.result!.text))
    .map(({skill}) => skill);
  const bySkill = new Map<string, Sighting[]>();
  const unknownIn = (text: string): string[] => {
    const words = new Set(refused.length > 0 ? text.split(/[^\w:-]+/) : []);
    const named = new Set([...mentionedSkills(text), ...refused.filter((name) => words.has(name))]);
    return [...named].filter((skill) => !known.has(bareName(skill)));
  };
  for (const [{run, title, evidence}, skills] of readingTexts(runs, unknownIn)) {
    for (const skill of skills) {
      const text = toldText(run);
      const subject = `${title} ${run.outcome === 'blocked' ? 'demands' : 'recommends'} the skill "${skill}"`;
      const note = text.slice(text.lastIndexOf('\n', text.indexOf(skill)) + 1);
      bySkill.getOrInsertComputed(skill, () => []).push(sighting('skill-missing', subject, [evidence(note)]));
    }
  }
  return {
    listed: session.listedSkills,
    named: [...bySkill].map(([skill, own]) => ({skill, isRefused: refused.includes(skill), sightings: compacted(own)})),
  };
}

export function installedTest(
  {configuration, vocabulary}: SetUp,
  listed: readonly string[] = [],
): (skill: string) => boolean {
  const defined = configuration.definitions.flatMap(({kind, name, alias = name}) =>
    kind === 'agent' ? [] : [name, alias],
  );
  const known = new Set([...vocabulary.skills, ...listed, ...defined].map(bareName));
  return (skill) => known.has(bareName(skill));
}

/** That a skill is missing can be known from the transcript's listing, from this machine, or from a refused call. */
export function skillSightings(setUp: SetUp): Sighting[] {
  const isInstalled = installedTest(setUp);
  return setUp.sessions.flatMap(({value: {skills}}) => {
    const isSetKnown = skills.listed.length > 0 || setUp.localRoot !== undefined;
    return skills.named.flatMap(({skill, isRefused, sightings}) =>
      (isSetKnown || isRefused) && !isInstalled(skill) ? sightings : [],
    );
  });
}
