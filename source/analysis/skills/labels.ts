import {formatCount, formatDuration, plural} from '../../base/text/format.js';
import {localDay} from '../../base/time.js';
import {percent} from '../episodes/shares.js';
import {percentile} from '../hooks/hook-rows.js';
import {type Accuracy} from './accuracy.js';
import {isNeverUsed, type Tally} from './inventory.js';
import {type SkillsReport} from './skills-report.js';

export const ACCURACY_TITLES = {
  observed: 'Advice that hooks gave, and whether the turn followed it',
  logged: 'Routing, from skill-accuracy.jsonl',
  replayed: "Routing, inferred by replaying today's router",
} as const;
export const ACCURACY_KINDS = Object.keys(ACCURACY_TITLES) as Array<keyof typeof ACCURACY_TITLES>;

export const TOKENS_NOTE = '~ tokens are estimated from how much the context grew.';

export const skillsSummary = ({skills}: SkillsReport): string =>
  `${plural(skills.length, 'skill')}, ${skills.filter(isNeverUsed).length} never used.`;

/** Each server, followed by its tools. */
export const mcpRows = ({servers}: SkillsReport): Tally[] => servers.flatMap((server) => [server, ...server.tools]);
export const mcpLabel = (tally: Tally): string => ('tools' in tally ? tally.name : `└ ${tally.name}`);

export const latencyOf = ({durations}: Tally, share: number): number | null => percentile(durations, share);

export const latencyText = (tally: Tally, share: number): string => formatDuration(latencyOf(tally, share));

export const tokensText = ({kind, tokens = 0}: {readonly kind: Tally['kind']; readonly tokens?: number}): string =>
  tokens > 0 ? `${kind === 'mcp' ? '~' : ''}${formatCount(tokens)}` : '';

export const lastUseText = ({uses, lastAt}: Tally): string =>
  uses === 0 ? 'never' : lastAt === undefined ? '' : localDay(lastAt);

export function accuracyLines({prompts, matches, unrecommended}: Accuracy): string[] {
  const rate = percent({count: matches, of: prompts});
  return [
    prompts > 0
      ? `${matches} of ${plural(prompts, 'prompt')} with a recommendation activated it (${rate}).`
      : 'No prompt had a recommendation.',
    ...(unrecommended > 0 ? [`${plural(unrecommended, 'prompt')} activated a skill when none was recommended.`] : []),
  ];
}
